import { termsOf } from '../analysis/words.ts';
import { formOf, type TermIds } from './lexicon.ts';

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
const SAMPLED_TERMS = 300;
const LEAST_SHARE = 0.04;
const LEAST_DIFFERENT_WORDS = 3;

const languageOf = new Map(
  Object.entries(COMMON_WORDS).flatMap(([language, words]) => termsOf(words).map(({ form }) => [form, language])),
);

/** The language of a page that declares none, and is neither English nor told by its script. */
export function guessByCommonWords(terms: TermIds): string | null {
  const seen = new Map<string, string[]>();
  const step = Math.ceil(terms.length / SAMPLED_TERMS);
  for (let at = 0; at < terms.length; at += step) {
    const form = formOf(terms[at] ?? 0);
    const language = languageOf.get(form);
    if (language) seen.set(language, [...(seen.get(language) ?? []), form]);
  }
  const [language = null, words = []] = [...seen].sort(([, one], [, other]) => other.length - one.length)[0] ?? [];
  const isTelling = words.length >= (LEAST_SHARE * terms.length) / step && new Set(words).size >= LEAST_DIFFERENT_WORDS;
  return isTelling ? language : null;
}
