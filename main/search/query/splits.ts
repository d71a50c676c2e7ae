// A plain word shows no place where a page may split it, as sha256 does, so every place is tried: database, data base.
import { termOf, type Term } from '../analysis/words.ts';
import type { Hit, HitFinder } from './hits.ts';
import type { Splits } from './query.ts';

const PLAIN_WORD = /^\p{Ll}{4,24}$/u;
const MIN_PIECE_CHARS = 3;
/** Any other short or common word meets its neighbour by chance: "no table" is not notable, nor "is land" island. */
const SHORT_FIRST_PIECES = new Set(['e', 'co', 're', 'un', 'wi']);
export const SHORT_SECOND_PIECES = new Set(['in', 'on', 'up', 'fi']);
const MAX_HITS = 2000;

const isPiece = ({ form, stop }: Term, short: Set<string>): boolean =>
  short.has(form) || (form.length >= MIN_PIECE_CHARS && !stop && form !== 'not');

/** Only a space may part the two, and only the second may be in another form: data bases. */
function splitFinder(name: string, pairs: Splits['pairs']): HitFinder {
  const stems = new Map(pairs.map(([first, second]) => [first.form, second.stem]));
  const pattern = new RegExp(`(?<![\\p{L}\\d])(${[...stems.keys()].join('|')}) (?=(\\p{L}+))`, 'giu');
  return (text) => {
    const hits: Hit[] = [];
    for (const { 0: found, 1: first = '', 2: second = '', index } of text.matchAll(pattern)) {
      if (stems.get(first.toLowerCase()) !== termOf(second.toLowerCase()).stem) continue;
      if (hits.push({ name, start: index, end: index + found.length + second.length }) >= MAX_HITS) break;
    }
    return hits;
  };
}

export function splitsOf({ form, stem, stop }: Term): Splits | undefined {
  if (stop || !PLAIN_WORD.test(form)) return undefined;
  const pairs: Splits['pairs'] = [];
  for (let at = 1; at < form.length; at++) {
    const [first, second] = [termOf(form.slice(0, at)), termOf(form.slice(at))];
    // "test" and "ing" are no two words, and the first is on every page that has the whole.
    const isEnding = first.stem === stem;
    if (!isEnding && isPiece(first, SHORT_FIRST_PIECES) && isPiece(second, SHORT_SECOND_PIECES))
      pairs.push([first, second]);
  }
  return pairs.length > 0 ? { pairs, find: splitFinder(stem, pairs) } : undefined;
}
