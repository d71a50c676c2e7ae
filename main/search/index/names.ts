import { tidy } from '../analysis/characters.ts';
import { hashPair } from '../analysis/hash.ts';
import { hashOf, hasTrait, Trait, type TermIds } from './lexicon.ts';
import { scan } from './scan.ts';

const SEPARATOR = /\s[-–—|·•»›:/]+\s|:\s/;
/** "Chapter 5. ", "F.12. " and the like. */
const NUMBERING = /^(?:\p{L}+\s)?(?:\d+|[A-Z]|[IVX]+)(?:\.\d+)*\.\s+/u;
const PUNCTUATED = /[-–—|·•»›:/.]\s/;
const LONGEST_NAME = 300;
const LONGEST_LABEL = 12;

/** A title, heading or anchor text as one term, so that a query can be told to say just the same. Numbering and articles are left out. */
export function labelOf(terms: TermIds): string | undefined {
  let hash = 0;
  let telling = 0;
  let isNumbering = terms.some((id) => !hasTrait(id, Trait.number));
  for (let at = 0; at < terms.length; at++) {
    const id = terms[at] ?? 0;
    isNumbering &&= hasTrait(id, Trait.number);
    if (isNumbering || hasTrait(id, Trait.article)) continue;
    hash = hashPair(hash, hashOf(id));
    telling++;
  }
  if (telling === 0) for (const id of terms) hash = hashPair(hash, hashOf(id));
  const length = telling || terms.length;
  return length === 0 || length > LONGEST_LABEL ? undefined : `=${(hash >>> 0).toString(36)}`;
}

/** The labels by which a title, heading or anchor text names a page: the whole, and each side of a dash or bar. */
export function labelsOf(name: string, terms: TermIds): string[] {
  if (name.length > LONGEST_NAME) return [];
  if (!PUNCTUATED.test(name)) return [labelOf(terms)].filter((label) => label !== undefined);
  const bare = name.replace(/\s/g, ' ').replace(NUMBERING, '');
  const sides = bare.split(SEPARATOR);
  const labels = (sides.length > 1 ? [bare, ...sides] : sides).map((side) => labelOf(scan(side).terms));
  return labels.filter((label) => label !== undefined);
}

/** "Backup and Restore" is about each of the two. */
export function subjectsOf(title: string): string[] {
  const subjects = title.length <= LONGEST_NAME ? title.split(/\s(?:and|&|및)\s/i) : [];
  return subjects.length > 1 ? subjects.flatMap((subject) => labelsOf(subject, scan(subject).terms)) : [];
}

export function decodeUrl(url: string): string {
  return url.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

/** The words of a URL's path and query, and those of its last step alone. */
export function urlWords(url: string): { all: string; last: string } {
  const [, path = '', query = ''] = /^[^/]*\/\/[^/]*([^?#]*)([^#]*)/.exec(url) ?? [];
  const bare = tidy(decodeUrl(path)).replace(/(?:\/(?:index|default))?\.(?:[sx]?html?|php|aspx?|jsp|txt|pdf)$/i, '');
  const last = bare.split('/').findLast(Boolean) ?? '';
  return { all: `${bare} ${tidy(decodeUrl(query))}`, last };
}
