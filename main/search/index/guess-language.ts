// Language identification, for pages that declare none and for pages that declare the wrong one.
import { termsOf } from '../analysis/words.ts';
import { formOf, hasFlag, hashOf, keyBytes, keyStart, TermFlag, type TermIds } from './term-dictionary.ts';

/** How many terms, evenly spread over the page, each guess looks at. */
const SAMPLED_TERMS = { script: 600, commonWords: 300 };
/** Shares of the sample. A Korean manual may be mostly Latin code, so its script need not have the majority. */
const MIN_SHARE = { cjk: 0.3, english: 0.05, commonWords: 0.04 };
/** "Los Angeles, Las Vegas" has two Spanish articles, and is not Spanish. */
const MIN_DISTINCT_COMMON_WORDS = 3;

/** Words that are frequent in one language and, without their accents too, rare in the others here. */
const COMMON_WORDS = {
  ar: 'في من على إلى التي هذا',
  ca: 'amb els dels aquest aquesta també pot',
  cs: 'jsou nebo který které jako být',
  de: 'und das nicht ist mit von werden wird eine auf',
  es: 'los las y el puede pero una',
  fa: 'از که را این است برای',
  fr: 'les est une dans pour qui sont avec et',
  id: 'yang dengan untuk ini dari tidak adalah',
  it: 'che di della sono gli essere questo',
  nl: 'het een niet zijn voor wordt worden',
  pl: 'się jest oraz przez być które',
  pt: 'não uma em são ao um os pode você',
  ru: 'что это для или как если который из по быть также может',
  sv: 'och att är inte till',
  tr: 'bir için bu olarak ile daha',
  vi: 'của các được không những một',
};
const languageOfWord = new Map(
  Object.entries(COMMON_WORDS).flatMap(([language, words]) => termsOf(words).map(({ form }) => [form, language])),
);
/** Spares decoding the words that are none of them. */
const commonHashes = new Set(termsOf(Object.values(COMMON_WORDS).join(' ')).map(({ hash }) => hash));

/** Decodes the first character of a term, which must take three bytes in UTF-8. */
function firstUnit(id: number): number {
  const byte = (offset: number): number => keyBytes[keyStart(id) + offset] ?? 0;
  return ((byte(0) & 15) << 12) | ((byte(1) & 63) << 6) | (byte(2) & 63);
}

/** Tells Korean, Japanese, Chinese and English from each other and from the rest. */
export function guessLanguage(terms: TermIds): string | null {
  const step = Math.ceil(terms.length / SAMPLED_TERMS.script);
  const seen = { all: 0, hangul: 0, kana: 0, han: 0, english: 0 };
  for (let at = 0; at < terms.length; at += step) {
    const id = terms[at] ?? 0;
    const unit = hasFlag(id, TermFlag.unspaced) ? firstUnit(id) : 0;
    seen.all++;
    if (unit >= 0xac00 && unit <= 0xd7a3) seen.hangul++;
    else if (unit >= 0x3041 && unit <= 0x30ff) seen.kana++;
    else if (unit >= 0x3400 && unit <= 0x9fff) seen.han++;
    else if (hasFlag(id, TermFlag.english)) seen.english++;
  }
  if (seen.hangul + seen.kana + seen.han > MIN_SHARE.cjk * seen.all) {
    // Korean and Japanese both mix in Han, and Chinese has next to no kana.
    if (seen.hangul > seen.kana + seen.han / 2) return 'ko';
    return seen.kana > seen.han / 10 ? 'ja' : 'zh';
  }
  return seen.english > MIN_SHARE.english * seen.all ? 'en' : null;
}

/** The slower guess, for a page that `guessLanguage` cannot tell. */
export function guessByCommonWords(terms: TermIds): string | null {
  const seen = new Map<string, string[]>();
  const step = Math.ceil(terms.length / SAMPLED_TERMS.commonWords);
  for (let at = 0; at < terms.length; at += step) {
    if (!commonHashes.has(hashOf(terms[at] ?? 0))) continue;
    const form = formOf(terms[at] ?? 0);
    const language = languageOfWord.get(form);
    if (language) seen.set(language, [...(seen.get(language) ?? []), form]);
  }
  const [language = null, words = []] = [...seen].sort(([, one], [, other]) => other.length - one.length)[0] ?? [];
  const isFrequent = words.length >= (MIN_SHARE.commonWords * terms.length) / step;
  return isFrequent && new Set(words).size >= MIN_DISTINCT_COMMON_WORDS ? language : null;
}
