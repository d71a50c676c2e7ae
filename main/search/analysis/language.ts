import type { Term } from './terms.ts';

const SAMPLED_TERMS = 600;
/** Unlike most stop words, these are words of no other widespread language. */
const ENGLISH = new Set(['the', 'and', 'of', 'that', 'with', 'this', 'you', 'which', 'are', 'from', 'it']);

/** `ko` for `ko-KR`. */
export function primaryLanguage(tag: string | null | undefined): string | null {
  return /^\s*([a-z]{2,3})(?![a-z])/i.exec(tag ?? '')?.[1]?.toLowerCase() ?? null;
}

/** Tells Korean, Japanese, Chinese and English from each other and from the rest. */
export function guessLanguage(terms: readonly Term[]): string | null {
  const step = Math.ceil(terms.length / SAMPLED_TERMS);
  const seen = { all: 0, hangul: 0, kana: 0, han: 0, english: 0 };
  for (let at = 0; at < terms.length; at += step) {
    const form = terms[at]?.form ?? '';
    const unit = form.charCodeAt(0);
    seen.all++;
    if (unit >= 0xac00 && unit <= 0xd7a3) seen.hangul++;
    else if (unit >= 0x3041 && unit <= 0x30ff) seen.kana++;
    else if (unit >= 0x3400 && unit <= 0x9fff) seen.han++;
    else if (ENGLISH.has(form)) seen.english++;
  }
  if (seen.hangul + seen.kana + seen.han > 0.3 * seen.all) {
    if (seen.hangul > seen.kana + seen.han / 2) return 'ko';
    return seen.kana > seen.han / 10 ? 'ja' : 'zh';
  }
  return seen.english > 0.05 * seen.all ? 'en' : null;
}
