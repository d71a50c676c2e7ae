// The index has no positions, so for some words it can only say that a page may have them. The text then decides.
import { splitSpelling } from '../analysis/spellings.ts';
import { termsOf, type Word } from '../analysis/words.ts';
import { phraseFinder, type Hit, type HitFinder } from './hits.ts';
import { isParticle } from './korean.ts';
import type { Wording } from './query.ts';

/** Two syllables meet by chance all the time: 한 국가 is not 한국. */
const MIN_SYLLABLES = 3;
const MAX_HITS = 2000;
/** Enough to hold any particle. */
const ENDING_CHARS = 6;

/** A lone syllable before or after a space counts only as a word of its own: 수소 차는 has 수소차, but 대학 생활 has no 대학생. */
function readsAsOneWord(text: string, start: number, end: number): boolean {
  const pieces = text.slice(start, end).split(' ');
  if (pieces.length === 1) return true;
  const ending = /^[가-힣]*/.exec(text.slice(end, end + ENDING_CHARS))?.[0].replace(/^들/, '');
  const begins = pieces[0]?.length !== 1 || !/[가-힣]/.test(text.charAt(start - 1));
  return begins && (pieces.at(-1)?.length !== 1 || !ending || isParticle(ending));
}

function syllableFinder(syllables: string[]): HitFinder {
  const name = syllables.join('');
  const pattern = new RegExp(syllables.join(' ?'), 'g');
  return (text) => {
    const hits: Hit[] = [];
    pattern.lastIndex = 0;
    for (let found; hits.length < MAX_HITS && (found = pattern.exec(text));) {
      const [start, end] = [found.index, pattern.lastIndex];
      if (readsAsOneWord(text, start, end)) hits.push({ name, start, end });
      else pattern.lastIndex = start + 1;
    }
    return hits;
  };
}

/** For the first `length` characters of a word of an unspaced script. */
export function unspacedWording({ parts, bigrams }: Word, length: number): Wording | undefined {
  const syllables = parts.slice(0, length).map(({ term }) => term);
  if (syllables.length < MIN_SYLLABLES) return undefined;
  const clues = bigrams.slice(0, length - 1).map(({ term }) => term);
  const find = syllableFinder(syllables.map(({ form }) => form));
  return { find, parts: syllables, clues, minClues: Math.ceil(clues.length / 2), mayBeScattered: true };
}

export function spacedWording({ text, parts: own }: Word): Wording | undefined {
  const parts = own.length === 1 ? termsOf(splitSpelling(text).join(' ')) : [];
  if (parts.length < 2) return undefined;

  return { find: phraseFinder(parts), parts, clues: parts, minClues: parts.length, mayBeScattered: false };
}
