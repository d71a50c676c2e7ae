import { CharClass, charClassAt, fold } from '../analysis/characters.ts';
import { endOfCompound, spellingsOf } from '../analysis/spellings.ts';
import { eachWord, endOfWord, startOfWord, termOf, termsOf, type Term, type Token } from '../analysis/words.ts';
import { queryTerm, termName, type Hit, type HitFinder, type QueryTerm } from './query.ts';

export type { Hit, HitFinder };

/** Later hits in one text are not looked for. */
const MAX_HITS = 20_000;
/** Letters that may fold to others, so that the words they are in must be analysed to be known. */
const FOLDABLE =
  '[\\u00aa-\\u00d6\\u00d8-\\u0dff\\u0f00-\\u1fff\\u2070-\\u218f\\u2460-\\u24ff\\u2776-\\u2793\\u2c00-\\u2e2f\\u3006\\u302a-\\u303c\\u3099\\u309a\\u3105-\\u32bf\\ua000-\\uabff\\ufb00-\\ufeff\\uff10-\\uff5a]';

/** How every form of the term begins: `happ` for `happi`, since stemming can change a last e, i, l or y. */
function commonStartOf({ term, prefix }: QueryTerm): string {
  const text = prefix ? term.form : term.stem;
  if (charClassAt(text, 0) === CharClass.unspaced) return text;
  const start = /^_*[a-z0-9]{0,6}/.exec(text)?.[0] ?? '';
  return start === text && start.length > 2 ? start.replace(/(?<=..)[ily]?[eily]$|(?<=^.)ie$/, '') : start;
}

/** A shorter start is in too many words to be looked for inside them. */
const MIN_INNER_START_CHARS = 3;

/** Also matches where the start is spelled with a joiner, as in e-mail, or begins a hump, as in readConfig. */
function anySpellingOf(start: string): string {
  return (start.length < MIN_INNER_START_CHARS ? '(?<![a-z0-9])' : '') + [...start].join("[-_.:,'’\\u2010\\u2011]?");
}

/**
 * Finds terms in normalized text, in order; unless `asWritten`, also under their other spellings. A regular expression
 * skips to likely words, and only those are analysed.
 */
export function hitFinder(terms: readonly QueryTerm[], { asWritten = false } = {}): HitFinder {
  const stems = new Set(terms.filter(({ prefix }) => !prefix).map(termName));
  const prefixes = [...new Set(terms.filter(({ prefix }) => prefix).map(({ term }) => term.form))];
  const starts = [...new Set(terms.map(commonStartOf))];
  const unspaced = starts.filter((start) => charClassAt(start, 0) === CharClass.unspaced);
  const spaced = starts.filter((start) => !unspaced.includes(start));
  const ascii = spaced.filter(Boolean).map((start) => (asWritten ? `(?<![a-z0-9])${start}` : anySpellingOf(start)));
  const patterns = [...unspaced, ...ascii, ...(spaced.length > 0 ? [FOLDABLE] : [])];
  if (patterns.length === 0) return () => [];
  const likely = new RegExp(patterns.join('|'), 'gi');

  const hitsOf = ({ term, start, end }: Token, isBigram: boolean): Hit[] => {
    // `os*` hits the part `os`, and not the bigram `os.path` too.
    const begun = prefixes.filter((prefix) => term.form.startsWith(prefix) && (!isBigram || /[_.:]/.test(prefix)));
    const names = [...(stems.has(term.stem) ? [term.stem] : []), ...begun.map((prefix) => `${prefix}*`)];
    return names.map((name) => ({ name, start, end }));
  };
  const hitsIn = (compound: string): Hit[] => {
    const hits: Hit[] = [];
    eachWord(compound, ({ parts, bigrams }, offset) => {
      for (const hit of [...parts, ...bigrams].flatMap((token, at) => hitsOf(token, at >= parts.length))) {
        hits.push({ name: hit.name, start: offset + hit.start, end: offset + hit.end });
      }
    });
    for (const { text, start, end } of asWritten ? [] : spellingsOf(compound)) {
      hits.push(...hitsOf({ term: termOf(fold(text)), start, end }, false));
    }
    return hits.sort((a, b) => a.start - b.start);
  };
  /** The hits within each word met so far. */
  const known = new Map<string, Hit[]>();

  return (text) => {
    const hits: Hit[] = [];
    let done = (likely.lastIndex = 0);
    for (let found; hits.length < MAX_HITS && (found = likely.exec(text)); likely.lastIndex = done) {
      if (charClassAt(text, found.index) === CharClass.separator) {
        done = found.index + 1;
        continue;
      }
      const start = startOfWord(text, found.index, done);
      done = endOfWord(text, start);
      if (!asWritten) done = endOfCompound(text, start, done);
      const spelling = text.slice(start, done);
      let inWord = known.get(spelling);
      if (!inWord) known.set(spelling, (inWord = hitsIn(spelling)));
      for (const hit of inWord) hits.push({ name: hit.name, start: start + hit.start, end: start + hit.end });
    }
    return hits;
  };
}

/** Whether no other word stands between two hits. The s of a possessive is no word. */
function areNeighbours(text: string, first: Hit, second: Hit): boolean {
  if (second.start < first.end) return false;
  const possessive = /^['’]s$/i.test(text.slice(first.end, first.end + 2)) && second.start > first.end + 1;
  const between = text.slice(first.end + (possessive ? 2 : 0), second.start);
  // The first test is a shortcut for nearly every case. A stray accent or underscore is not a word.
  return !/[a-rt-z\d\f가-힣一-鿿]/i.test(between) && termsOf(between).length === 0;
}

/** Finds where the parts follow each other. A form feed ends a phrase. */
export function phraseFinder(parts: readonly Term[]): HitFinder {
  const find = hitFinder(
    parts.map((part) => queryTerm(part)),
    { asWritten: true },
  );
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

interface Passage {
  /** The offset of its first hit. */
  start: number;
  /** The sum of the weights of the distinct terms in it. */
  weight: number;
}

/** The first window of at most `length` characters that has most of a query. `bonus` adds points for its first hit. */
export function bestPassage(
  hits: readonly Hit[],
  length: number,
  weightOf: (name: string) => number,
  bonus: (first: Hit) => number = () => 0,
): Passage | undefined {
  const counts = new Map<string, number>();
  let best: Passage | undefined;
  let bestValue = -Infinity;
  let weight = 0;
  let next = 0;
  hits.forEach((first, at) => {
    for (let hit; (hit = hits[next]) && (next === at || hit.end - first.start <= length); next++) {
      const count = counts.get(hit.name) ?? 0;
      if (count === 0) weight += weightOf(hit.name);
      counts.set(hit.name, count + 1);
    }
    const value = weight + bonus(first);
    if (value > bestValue + 1e-9) [best, bestValue] = [{ start: first.start, weight }, value];
    const left = (counts.get(first.name) ?? 1) - 1;
    counts.set(first.name, left);
    if (left === 0) weight -= weightOf(first.name);
  });
  return best;
}
