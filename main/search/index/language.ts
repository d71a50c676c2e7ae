import { hasTrait, keyBytes, keyStart, Trait, type TermIds } from './lexicon.ts';

const SAMPLED_TERMS = 600;

/** Of a term that begins with a character of three bytes. */
function firstUnit(id: number): number {
  const byte = (offset: number): number => keyBytes[keyStart(id) + offset] ?? 0;
  return ((byte(0) & 15) << 12) | ((byte(1) & 63) << 6) | (byte(2) & 63);
}

/** Tells Korean, Japanese, Chinese and English from each other and from the rest. */
export function guessLanguage(terms: TermIds): string | null {
  const step = Math.ceil(terms.length / SAMPLED_TERMS);
  const seen = { all: 0, hangul: 0, kana: 0, han: 0, english: 0 };
  for (let at = 0; at < terms.length; at += step) {
    const id = terms[at] ?? 0;
    const unit = hasTrait(id, Trait.dense) ? firstUnit(id) : 0;
    seen.all++;
    if (unit >= 0xac00 && unit <= 0xd7a3) seen.hangul++;
    else if (unit >= 0x3041 && unit <= 0x30ff) seen.kana++;
    else if (unit >= 0x3400 && unit <= 0x9fff) seen.han++;
    else if (hasTrait(id, Trait.english)) seen.english++;
  }
  if (seen.hangul + seen.kana + seen.han > 0.3 * seen.all) {
    if (seen.hangul > seen.kana + seen.han / 2) return 'ko';
    return seen.kana > seen.han / 10 ? 'ja' : 'zh';
  }
  return seen.english > 0.05 * seen.all ? 'en' : null;
}
