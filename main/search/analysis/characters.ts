import { normalForm } from '../../../shared/normal-form.ts';
import { charCodeAt } from '../../util/code-units.ts';

/** `unspaced` is for scripts whose words are not reliably set off by spaces: Hangul, kana, Han, Thai and the like. */
export const CharClass = { separator: 1, letter: 2, unspaced: 3 } as const;

const UNSPACED =
  /[\p{sc=Hangul}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;
const LETTER = /[\p{L}\p{N}\p{M}_]/u;
/** By UTF-16 unit, filled on first use. */
const classes = new Uint8Array(0x10000);

/** Of the characters beyond U+FFFF only the rare ideographs, such as 𠮷, are indexed. Emoji are not. */
const startsIdeograph = (unit: number): boolean => unit >= 0xd840 && unit <= 0xd8bf;

function classify(unit: number): number {
  if (startsIdeograph(unit)) return CharClass.unspaced;
  const isVariationSelector = unit >= 0xfe00 && unit <= 0xfe0f;
  const character = String.fromCharCode(unit);
  if (isVariationSelector || !LETTER.test(character)) return CharClass.separator;
  return UNSPACED.test(character) ? CharClass.unspaced : CharClass.letter;
}

/** Takes every low surrogate for a separator, since its class depends on the unit before it: see `charClassAt`. */
export function charClassOf(unit: number): number {
  return classes[unit] || (classes[unit] = classify(unit));
}

/** The class of the UTF-16 unit at `at`. Outside the text it is `separator`. */
export function charClassAt(text: string, at: number): number {
  if (at < 0 || at >= text.length) return CharClass.separator;
  const unit = text.charCodeAt(at);
  const isLowSurrogate = unit >= 0xdc00 && unit <= 0xdfff;
  return isLowSurrogate && startsIdeograph(text.charCodeAt(at - 1)) ? CharClass.unspaced : charClassOf(unit);
}

const PLAIN = /^[\x20-\x7e\n]*$/;
/** A shortcut: all but the common characters that `normalize` leaves alone (Latin, Cyrillic, Arabic, signs, CJK). */
const UNUSUAL =
  /[^\n -~\u00a0-\u00ac\u00ae-\u02ff\u0400-\u0482\u0621-\u064a\u1e00-\u1eff\u2010-\u2027\u2190-\u21ff\u3000-\u3029\u3041-\u3096\u30a0-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff5e]/;
// eslint-disable-next-line no-control-regex
const INVISIBLE = /[\0-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;
/** Half-width katakana, compatibility ideographs and mathematical letters such as 𝐀. */
const VARIANT_FORMS = /[\uff61-\uff9f\uf900-\ufaff]+|(?:\ud835[\udc00-\udfff])+/g;

/** Text as it is stored and shown: in NFC, without control characters, soft hyphens or direction marks. */
export function normalize(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  const plain = text
    .replace(INVISIBLE, '')
    .replace(/[\t\v\f\r]/g, ' ')
    .replace(VARIANT_FORMS, (forms) => normalForm(forms, 'NFKC'));
  return normalForm(plain);
}

const SPELLED_OUT: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', đ: 'd', ł: 'l', ı: 'i', ς: 'σ' };
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g;

/** `fold` for a word beyond ASCII, without its shortcuts. */
export function foldWhole(word: string): string {
  const bare = normalForm(word, 'NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøđłıς]/g, (letter) => SPELLED_OUT[letter] ?? letter)
    .replace(/[^\p{L}\p{N}\p{M}_.:+#]/gu, '');
  return normalForm(bare);
}

/** Latin, Greek, Cyrillic and Arabic. Each character folds alike whatever stands beside it. */
const FOLDS_BY_LETTER = /^[ -\u0482\u0621-\u064a\u067e-\u06cc\u1e00-\u1eff]*$/;
/** By UTF-16 unit, filled on first use. */
const foldedLetters = new Array<string | undefined>(0x1f00).fill(undefined);

/** Removes case, accents, ligatures and width: `Straße` becomes `strasse`, and `ＣＡＦÉ` `cafe`. */
export function fold(word: string): string {
  if (PLAIN.test(word)) return word.toLowerCase();
  if (!FOLDS_BY_LETTER.test(word)) return foldWhole(word);
  let folded = '';
  for (let at = 0; at < word.length; at++) folded += foldedLetters[charCodeAt(word, at)] ??= foldWhole(word.charAt(at));
  return folded;
}
