// An exact-match term stands for a whole title, heading or anchor text, as a keyword field does in Lucene. It lets the
// query "create index" rank the page "CREATE INDEX" above pages that only have both words.
import { normalize } from '../analysis/characters.ts';
import { hashPair } from '../analysis/hash.ts';
import { hasFlag, hashOf, TermFlag, type TermIds } from './term-dictionary.ts';
import { tokenize } from './tokenize.ts';

const SEPARATOR = /\s[-–—|·•»›:/]+\s|:\s/;
/** "Chapter 5. ", "F.12. " and the like. */
const NUMBERING = /^(?:\p{L}+\s)?(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.\s+/u;
const PUNCTUATED = /[-–—|·•»›:/.]\s/;
/** Anything longer is a sentence, which nobody types as a query. */
const MAX_NAME_CHARS = 300;
const MAX_NAME_TERMS = 12;

/** The exact-match term of a text, or none. Leading numbers and articles are left out, unless there is nothing else. */
export function exactTermOf(terms: TermIds): string[] {
  let hash = 0;
  let kept = 0;
  let isNumbering = terms.some((id) => !hasFlag(id, TermFlag.number));
  for (let at = 0; at < terms.length; at++) {
    const id = terms[at] ?? 0;
    isNumbering &&= hasFlag(id, TermFlag.number);
    if (isNumbering || hasFlag(id, TermFlag.article)) continue;
    hash = hashPair(hash, hashOf(id));
    kept++;
  }
  if (kept === 0) for (const id of terms) hash = hashPair(hash, hashOf(id));
  const length = kept || terms.length;
  return length === 0 || length > MAX_NAME_TERMS ? [] : [`=${(hash >>> 0).toString(36)}`];
}

/** The exact-match terms of a name and of its sides: "json — Python docs" also gives "json" and "Python docs". */
export function exactTermsOf(name: string, terms: TermIds): string[] {
  if (name.length > MAX_NAME_CHARS) return [];
  if (!PUNCTUATED.test(name)) return exactTermOf(terms);
  const bare = name.replace(/\s/g, ' ').replace(NUMBERING, '');
  const sides = bare.split(SEPARATOR);
  const whole = exactTermOf(tokenize(bare).terms);
  return sides.length > 1 ? whole.concat(...sides.map((side) => exactTermOf(tokenize(side).terms))) : whole;
}

/** The exact-match terms of a title's subjects: "Backup and Restore" gives "Backup" and "Restore". */
export function subjectsOf(title: string): string[] {
  const subjects = title.length <= MAX_NAME_CHARS ? title.split(/\s(?:and|&|및)\s/i) : [];
  return subjects.length > 1 ? subjects.flatMap((subject) => exactTermsOf(subject, tokenize(subject).terms)) : [];
}

/** Unlike `decodeURI`, it does not throw on bytes that are not UTF-8. */
export function decodeUrl(url: string): string {
  return url.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

/** The text of a URL's path and query, and that of its last segment alone, without `index.html` or an extension. */
export function urlWords(url: string): { all: string; last: string } {
  const [, path = '', query = ''] = /^[^/]*\/\/[^/]*([^?#]*)([^#]*)/.exec(url) ?? [];
  const bare = normalize(decodeUrl(path)).replace(
    /(?:\/(?:index|default))?\.(?:[sx]?html?|php|aspx?|jsp|txt|pdf)$/i,
    '',
  );
  const last = bare.split('/').findLast(Boolean) ?? '';
  return { all: `${bare} ${normalize(decodeUrl(query))}`, last };
}
