import { fold, Kind, kindAt } from './characters.ts';
import { forgetTerms, termOf, type Term } from './terms.ts';

/** A term, and where it stands in its word. */
export interface Piece {
  readonly term: Term;
  readonly start: number;
  readonly end: number;
}

/** A plain word, an identifier such as `os.path.join`, or a run of a dense script. */
export interface Word {
  /** In reading order: `os`, `path`, `join`; or each syllable. */
  readonly parts: readonly Piece[];
  /** What ties neighbouring parts together: `os.path`, `path.join`; or each two syllables. */
  readonly joints: readonly Piece[];
  readonly dense: boolean;
}

const CACHED_WORDS = 100_000;
const LONGEST_CACHED = 40;
/** A longer run is read as several words. */
const LONGEST_WORD = 2000;
const NO_JOINTS: readonly Piece[] = [];
const words = new Map<string, Word>();

function denseWord(text: string): Word {
  const parts: Piece[] = [];
  const joints: Piece[] = [];
  let start = 0;
  for (const character of text) {
    const end = start + character.length;
    const last = parts.at(-1);
    if (last) joints.push({ term: termOf(last.term.form + character), start: last.start, end });
    parts.push({ term: termOf(character), start, end });
    start = end;
  }
  return { parts, joints, dense: true };
}

function spacedWord(text: string): Word {
  const piece = (start: number, end: number): Piece => ({ term: termOf(fold(text.slice(start, end))), start, end });
  if (!/[_.:'’]/.test(text)) {
    const only = piece(0, text.length);
    return { parts: only.term.form ? [only] : [], joints: NO_JOINTS, dense: false };
  }
  const parts: Piece[] = [];
  const joints: Piece[] = [];
  for (const { 0: part, index } of text.replace(/['’]s$/i, '').matchAll(/[^_.:'’]+/g)) {
    const next = piece(index, index + part.length);
    if (!next.term.form) continue;
    const last = parts.at(-1);
    if (last && !/['’]/.test(text.charAt(last.end))) joints.push(piece(last.start, next.end));
    parts.push(next);
  }
  for (const { 0: name, index } of text.matchAll(/(?<![^.:])_+[^_.:'’]+_*(?![^.:])/g)) {
    joints.push(piece(index, index + name.length));
  }
  return { parts, joints, dense: false };
}

function wordOf(text: string, dense: boolean): Word {
  const known = words.get(text);
  if (known) return known;
  // A slice would keep its whole page alive for as long as it is cached.
  const own = text.length > 12 ? Buffer.from(text).toString() : text;
  const word = dense ? denseWord(own) : spacedWord(own);
  if (own.length <= (dense ? 6 : LONGEST_CACHED) && words.size < CACHED_WORDS) words.set(own, word);
  return word;
}

/** Keeps the caches bounded. Call it between texts: terms from before and after are not the same objects. */
export function trimCaches(): void {
  if (forgetTerms() || words.size >= CACHED_WORDS) words.clear();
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
    visit(wordOf(text.slice(at, end), kind === Kind.dense), at);
    at = end;
  }
  return at;
}

export function wordsOf(text: string): Word[] {
  const found: Word[] = [];
  eachWord(text, (word) => word.parts.length > 0 && found.push(word));
  return found;
}

/** The parts of all words, in reading order. */
export function termsOf(text: string): Term[] {
  const found: Term[] = [];
  eachWord(text, (word) => word.parts.forEach((part) => found.push(part.term)));
  return found;
}
