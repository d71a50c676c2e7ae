import { Kind, kindAt } from './characters.ts';
import { forgetTerms, type Term } from './terms.ts';
import { denseWord, spacedWord, type Word } from './word.ts';

const CACHE_BITS = 17;
const LONGEST_CACHED = 40;
const LONGEST_CACHED_DENSE = 6;
/** A longer run is read as several words. */
const LONGEST_WORD = 2000;

/** Each word has one place, by its hash. Unlike a Map, this needs no string to be cut out before it is looked up. */
const cache = new Array<Word | undefined>(1 << CACHE_BITS).fill(undefined);

function wordAt(text: string, start: number, end: number, dense: boolean): Word {
  let hash = 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
  const place = hash >>> (32 - CACHE_BITS);
  const known = cache[place];
  if (known?.text.length === end - start) {
    let at = start;
    while (at < end && known.text.charCodeAt(at - start) === text.charCodeAt(at)) at++;
    if (at === end) return known;
  }
  // A long slice would keep its whole page alive for as long as it is cached.
  const slice = text.slice(start, end);
  const own = slice.length > 12 ? Buffer.from(slice).toString() : slice;
  const word = dense ? denseWord(own) : spacedWord(own);
  if (own.length <= (dense ? LONGEST_CACHED_DENSE : LONGEST_CACHED)) cache[place] = word;
  return word;
}

/** Keeps the caches bounded. Call it between texts: terms from before and after are not the same objects. */
export function trimCaches(): void {
  if (forgetTerms()) cache.fill(undefined);
}

/** How many characters at `at` join two parts of one word. */
function joinerLength(text: string, at: number): number {
  const unit = text.charCodeAt(at);
  if (unit === 0x2e || unit === 0x27 || unit === 0x2019) return 1;
  return unit === 0x3a && text.charCodeAt(at + 1) === 0x3a ? 2 : 0;
}

function endOfWord(text: string, start: number, kind: number): number {
  const limit = Math.min(text.length, start + LONGEST_WORD);
  let end = start + 1;
  for (;;) {
    while (end < limit && kindAt(text, end) === kind) end++;
    if (kind === Kind.dense || end >= limit) return end;
    const joiner = joinerLength(text, end);
    if (joiner === 0 || kindAt(text, end + joiner) !== Kind.letter) break;
    end += joiner;
  }
  // C++, C++17 and C#, but not page#section.
  const next = text.charCodeAt(end);
  if (next === 0x2b && text.charCodeAt(end + 1) === 0x2b) return end + 2;
  return next === 0x23 && end === start + 1 && kindAt(text, end + 1) !== Kind.letter ? end + 1 : end;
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
    if (kind === Kind.gap) {
      at++;
      continue;
    }
    const end = endOfWord(text, at, kind);
    visit(wordAt(text, at, end, kind === Kind.dense), at);
    at = end;
  }
  return at;
}

export function wordsOf(text: string): Word[] {
  const found: Word[] = [];
  eachWord(text, (word) => word.parts.length > 0 && found.push(word));
  return found;
}

/** The parts of all words in reading order, and their joints. */
export function analyse(text: string): { terms: Term[]; joints: Term[] } {
  const terms: Term[] = [];
  const joints: Term[] = [];
  for (let at = 0; at < text.length; at++) {
    const kind = kindAt(text, at);
    if (kind === Kind.gap) continue;
    const end = endOfWord(text, at, kind);
    const word = wordAt(text, at, end, kind === Kind.dense);
    at = end - 1;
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
