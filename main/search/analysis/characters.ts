import { normalForm } from '../../../shared/normal-form.ts';

/** Hangul, kana and Han are `dense`: their words are not reliably set off by spaces. So are Thai and its kin. */
export const Kind = { gap: 1, letter: 2, dense: 3 } as const;

const DENSE =
  /[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;
const LETTER = /[\p{L}\p{N}\p{M}_]/u;
const kinds = new Uint8Array(0x10000);

function classify(unit: number): number {
  // Only the planes of rare ideographs count among the astral characters; a low surrogate goes with its high one.
  if (unit >= 0xd800 && unit <= 0xdfff) return unit >= 0xd840 && unit <= 0xd8bf ? Kind.dense : Kind.gap;
  if (unit >= 0xfe00 && unit <= 0xfe0f) return Kind.gap;
  const character = String.fromCharCode(unit);
  if (!LETTER.test(character)) return Kind.gap;
  return DENSE.test(character) ? Kind.dense : Kind.letter;
}

/** Takes every low surrogate for a gap: only `kindAt` can tell. */
export function kindOfUnit(unit: number): number {
  return kinds[unit] || (kinds[unit] = classify(unit));
}

/** The kind of the UTF-16 unit at `at`. Outside the text there is a gap. */
export function kindAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return Kind.gap;
  const unit = text.charCodeAt(at);
  if (unit >= 0xdc00 && unit <= 0xdfff) {
    const high = text.charCodeAt(at - 1);
    return high >= 0xd840 && high <= 0xd8bf ? Kind.dense : Kind.gap;
  }
  return kindOfUnit(unit);
}

const PLAIN = /^[\x20-\x7e\n]*$/;
/** Anything but the commonest characters that tidying leaves alone: Latin, Cyrillic, Arabic letters, punctuation, CJK. */
const UNUSUAL =
  /[^\n -~\u00a0-\u00ac\u00ae-\u02ff\u0400-\u0482\u0621-\u064a\u1e00-\u1eff\u2010-\u2027\u2190-\u21ff\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff5e]/;
// eslint-disable-next-line no-control-regex
const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
const VARIANT_FORMS = /[\uff61-\uff9f\uf900-\ufaff]+|(?:\ud835[\udc00-\udfff])+/g;

/** Text as it is kept and shown: composed, with nothing invisible in it. */
export function tidy(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  const plain = text
    .replace(INVISIBLE, '')
    .replace(/[\t\v\f\r]/g, ' ')
    .replace(VARIANT_FORMS, (forms) => normalForm(forms, 'NFKC'));
  return normalForm(plain);
}

const SPELLED_OUT: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', đ: 'd', ł: 'l', ı: 'i', ς: 'σ' };
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;

/** Without case, accents, ligatures or width. */
export function fold(word: string): string {
  if (PLAIN.test(word)) return word.toLowerCase();
  const bare = normalForm(word, 'NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøđłıς]/g, (letter) => SPELLED_OUT[letter] ?? letter)
    .replace(/[^\p{L}\p{N}\p{M}_.:+#]/gu, '');
  return normalForm(bare);
}
