import { randomInt } from 'node:crypto';
import { Kind, kindAt, kindOfUnit } from './characters.ts';
import { forgetTerms, type Term } from './terms.ts';
import { denseWord, spacedWord, type Word } from './word.ts';

const CACHE_BITS = 17;
const LONGEST_CACHED = 40;
const LONGEST_CACHED_DENSE = 6;
/** A longer run is read as several words. */
const LONGEST_WORD = 2000;

// A word is known by two hashes, made while its end is looked for: so each character is read once, and no string is cut
// out. The first picks its place in the cache. Their seeds are random, so no page can be written to make two words clash.
const SEEDS = [randomInt(2 ** 30), randomInt(2 ** 30)] as const;
const cache = new Array<Word | undefined>(1 << CACHE_BITS).fill(undefined);
const cachedHashes = new Int32Array(2 << CACHE_BITS);

/** Keeps the caches bounded. Call it between texts: terms from before and after are not the same objects. */
export function trimCaches(): void {
  if (forgetTerms()) cache.fill(undefined);
}

/** How many characters at `at` join two parts of one word. */
function joinerLength(text: string, at: number): number {
  const unit = at >= 0 && at < text.length ? text.charCodeAt(at) : 0;
  if (unit === 0x2e || unit === 0x27 || unit === 0x2019) return 1;
  return unit === 0x3a && text[at + 1] === ':' ? 2 : 0;
}

/** How many signs at `at` end the word: as in C++, C++17 and C#, but not page#section. */
function suffixLength(text: string, start: number, at: number): number {
  if (text.startsWith('++', at)) return 2;
  return text[at] === '#' && at === start + 1 && kindAt(text, at + 1) !== Kind.letter ? 1 : 0;
}

function makeWord(slice: string, dense: boolean): Word {
  // A long slice would keep its whole page alive for as long as it is cached.
  const own = slice.length > 12 ? Buffer.from(slice, 'utf16le').toString('utf16le') : slice;
  return dense ? denseWord(own) : spacedWord(own);
}

/** The word that begins at `start`, with a character of this kind. */
function wordAt(text: string, start: number, kind: number): Word {
  const limit = Math.min(text.length, start + LONGEST_WORD);
  let first = SEEDS[0];
  let second = SEEDS[1];
  let end = start;
  for (; end < limit; end++) {
    const unit = text.charCodeAt(end);
    const isSign = kindOfUnit(unit) !== kind && (unit === 0x20 || kindAt(text, end) !== kind);
    if (isSign && (unit === 0x20 || kind === Kind.dense)) break;
    if (isSign) {
      const joiner = joinerLength(text, end);
      const joins = joiner > 0 && kindAt(text, end + joiner) === Kind.letter;
      const suffix = unit === 0x2b || unit === 0x23 ? suffixLength(text, start, end) : 0;
      if (suffix > 0) return makeWord(text.slice(start, end + suffix), false);
      if (!joins) break;
      end += joiner - 1;
    }
    first = Math.imul(first ^ unit, 0x9e3779b1);
    second = Math.imul(second + unit, 0x85ebca6b);
    second ^= second >>> 15;
  }
  const place = first >>> (32 - CACHE_BITS);
  const known = cache[place];
  if (known && cachedHashes[2 * place] === first && cachedHashes[2 * place + 1] === second) return known;
  const word = makeWord(text.slice(start, end), kind === Kind.dense);
  if (end - start > (word.dense ? LONGEST_CACHED_DENSE : LONGEST_CACHED)) return word;
  cachedHashes[2 * place] = first;
  cachedHashes[2 * place + 1] = second;
  return (cache[place] = word);
}

/** Where the word that holds the letter at `at` begins, but not before `floor`. */
export function startOfWord(text: string, at: number, floor: number): number {
  const kind = kindAt(text, at);
  while (at > floor) {
    if (kindAt(text, at - 1) === kind) at--;
    else if (kind === Kind.dense) break;
    else if (joinerLength(text, at - 1) === 1 && kindAt(text, at - 2) === kind) at -= 2;
    else if (joinerLength(text, at - 2) === 2 && kindAt(text, at - 3) === kind) at -= 3;
    else break;
  }
  return Math.max(at, floor);
}

export type WordVisitor = (word: Word, start: number) => void;

/** Visits each word of tidy text that begins from `from` and before `to`. Returns where it stopped. */
export function eachWord(text: string, visit: WordVisitor, from = 0, to = text.length): number {
  let at = from;
  while (at < to) {
    const kind = kindAt(text, at);
    const word = kind === Kind.gap ? undefined : wordAt(text, at, kind);
    if (word) visit(word, at);
    at += word?.length ?? 1;
  }
  return at;
}

export function wordsOf(text: string): Word[] {
  const found: Word[] = [];
  eachWord(text, (word) => word.parts.length > 0 && found.push(word));
  return found;
}

/** The parts of all words in reading order, and their joints. Every word of every page passes here, so it calls no visitor. */
export function analyse(text: string): { terms: Term[]; joints: Term[] } {
  const terms: Term[] = [];
  const joints: Term[] = [];
  for (let at = 0; at < text.length; at++) {
    const kind = kindAt(text, at);
    if (kind === Kind.gap) continue;
    const word = wordAt(text, at, kind);
    at += word.length - 1;
    if (word.only) terms.push(word.only);
    else {
      for (const { term } of word.parts) terms.push(term);
      for (const { term } of word.joints) joints.push(term);
    }
  }
  return { terms, joints };
}

export function termsOf(text: string): Term[] {
  return analyse(text).terms;
}
