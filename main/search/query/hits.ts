import { Kind, kindAt } from '../analysis/characters.ts';
import type { Term } from '../analysis/terms.ts';
import type { Piece, Word } from '../analysis/word.ts';
import { endOfWord, startOfWord, termsOf, wordAt } from '../analysis/words.ts';
import { nameOf, type QueryTerm } from './query.ts';

/** One of a query's terms in a text. */
export interface Hit {
  /** See `nameOf`. */
  name: string;
  start: number;
  end: number;
}

export type HitFinder = (text: string) => Hit[];

/** Later hits in one text are not looked for. */
const MOST_HITS = 20_000;
/** Letters that may fold to others, so that the words they are in must be analysed to be known. */
const FOLDABLE =
  '[\\u00aa-\\u00d6\\u00d8-\\u0dff\\u0f00-\\u1fff\\u2070-\\u218f\\u2460-\\u24ff\\u2776-\\u2793\\u2c00-\\u2e2f\\u3006\\u302a-\\u303c\\u3099\\u309a\\u3105-\\u32bf\\ua000-\\uabff\\ufb00-\\ufeff\\uff10-\\uff5a]';

/** How every form of the term begins. Stemming can change a last e, i, l or y. */
function leadOf({ term, prefix }: QueryTerm): string {
  const text = prefix ? term.form : term.stem;
  if (kindAt(text, 0) === Kind.dense) return text;
  const lead = /^_*[a-z0-9]{0,6}/.exec(text)?.[0] ?? '';
  return lead === text && lead.length > 2 ? lead.replace(/(?<=..)[ily]?[eily]$|(?<=^.)ie$/, '') : lead;
}

/** Finds terms in tidy text, in order. A regular expression skips to likely words, and only those are analysed. */
export function hitFinder(terms: readonly QueryTerm[]): HitFinder {
  const stems = new Set(terms.filter(({ prefix }) => !prefix).map(nameOf));
  const prefixes = [...new Set(terms.filter(({ prefix }) => prefix).map(({ term }) => term.form))];
  const leads = [...new Set(terms.map(leadOf))];
  const dense = leads.filter((lead) => kindAt(lead, 0) === Kind.dense);
  const spaced = leads.filter((lead) => !dense.includes(lead));
  const starts = spaced.filter(Boolean).join('|');
  const patterns = [...dense, starts && `(?<![a-z0-9])(?:${starts})`, spaced.length > 0 && FOLDABLE].filter(Boolean);
  if (patterns.length === 0) return () => [];
  const likely = new RegExp(patterns.join('|'), 'gi');

  const namesOf = ({ term }: Piece, joint: boolean): string[] => [
    ...(stems.has(term.stem) ? [term.stem] : []),
    ...prefixes
      .filter((prefix) => term.form.startsWith(prefix) && (!joint || /[_.:]/.test(prefix)))
      .map((prefix) => `${prefix}*`),
  ];
  const hitsIn = ({ parts, joints }: Word): Hit[] =>
    [...parts, ...joints]
      .flatMap((piece, at) =>
        namesOf(piece, at >= parts.length).map((name) => ({ name, start: piece.start, end: piece.end })),
      )
      .sort((a, b) => a.start - b.start);
  /** The hits within each word met so far. */
  const known = new Map<string, Hit[]>();

  return (text) => {
    const hits: Hit[] = [];
    let done = (likely.lastIndex = 0);
    for (let found; hits.length < MOST_HITS && (found = likely.exec(text)); likely.lastIndex = done) {
      if (kindAt(text, found.index) === Kind.gap) {
        done = found.index + 1;
        continue;
      }
      const start = startOfWord(text, found.index, done);
      done = endOfWord(text, start);
      const spelling = text.slice(start, done);
      let inWord = known.get(spelling);
      if (!inWord) known.set(spelling, (inWord = hitsIn(wordAt(text, start, done))));
      for (const hit of inWord) hits.push({ name: hit.name, start: start + hit.start, end: start + hit.end });
    }
    return hits;
  };
}

export const plainTerm = (term: Term): QueryTerm => ({ term, prefix: false, weight: 1 });

/** Whether no other word stands between two hits. The s of a possessive is no word. */
export function areNeighbours(text: string, first: Hit, second: Hit): boolean {
  if (second.start < first.end) return false;
  const possessive = /^['’]s$/i.test(text.slice(first.end, first.end + 2)) && second.start > first.end + 1;
  const between = text.slice(first.end + (possessive ? 2 : 0), second.start);
  // The first test settles nearly every case; a stray accent or underscore makes no word.
  return !/[a-rt-z\d\f가-힣一-鿿]/i.test(between) && termsOf(between).length === 0;
}

/** Finds the places where the parts follow each other. A form feed ends a phrase. */
export function phraseFinder(parts: readonly Term[]): HitFinder {
  const find = hitFinder(parts.map(plainTerm));
  const name = parts.map((part) => part.stem).join(' ');
  return (text) => {
    const hits = find(text);
    return hits.flatMap(({ start }, first) => {
      const follows = parts.every(({ stem }, offset) => {
        const hit = hits[first + offset];
        const before = hits[first + offset - 1];
        return hit?.name === stem && (offset === 0 || (before && areNeighbours(text, before, hit)));
      });
      return follows ? [{ name, start, end: hits[first + parts.length - 1]?.end ?? start }] : [];
    });
  };
}
