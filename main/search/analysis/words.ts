import { Kind, kindAt } from './characters.ts';
import type { Term } from './terms.ts';
import { denseWord, spacedWord, type Word } from './word.ts';

/** A longer run is read as several words. */
export const LONGEST_WORD = 2000;

/** How many characters at `at` join two parts of one word. */
function joinerLength(text: string, at: number): number {
  const unit = at >= 0 && at < text.length ? text.charCodeAt(at) : 0;
  if (unit === 0x2e || unit === 0x27 || unit === 0x2019) return 1;
  return unit === 0x3a && text[at + 1] === ':' ? 2 : 0;
}

/** How many signs at `at` end the word: as in C++, C++17 and C#, but not page#section. */
function suffixLength(text: string, start: number, at: number): number {
  if (text[at] === '+') return text[at + 1] === '+' ? 2 : 0;
  return text[at] === '#' && at === start + 1 && kindAt(text, at + 1) !== Kind.letter ? 1 : 0;
}

/** Where the word that begins at `start` ends. It is known to reach `end`. */
export function endOfWord(text: string, start: number, end = start): number {
  const kind = kindAt(text, start);
  for (const limit = Math.min(text.length, start + LONGEST_WORD); end < limit; end++) {
    if (kindAt(text, end) === kind) continue;
    if (kind === Kind.dense) break;
    const joiner = joinerLength(text, end);
    if (joiner === 0 || kindAt(text, end + joiner) !== Kind.letter) return end + suffixLength(text, start, end);
    end += joiner - 1;
  }
  return end;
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

/** The word that begins at `start`, where there is no gap. */
export function wordAt(text: string, start: number, end = endOfWord(text, start)): Word {
  return (kindAt(text, start) === Kind.dense ? denseWord : spacedWord)(text.slice(start, end));
}

/** Visits each word of tidy text that begins from `from` and before `to`. */
export function eachWord(text: string, visit: (word: Word, start: number) => void, from = 0, to = text.length): void {
  for (let at = from; at < to;) {
    const word = kindAt(text, at) === Kind.gap ? undefined : wordAt(text, at);
    if (word) visit(word, at);
    at += word?.text.length ?? 1;
  }
}

export function wordsOf(text: string): Word[] {
  const found: Word[] = [];
  eachWord(text, (word) => word.parts.length > 0 && found.push(word));
  return found;
}

export function termsOf(text: string): Term[] {
  return wordsOf(text).flatMap(({ parts }) => parts.map(({ term }) => term));
}
