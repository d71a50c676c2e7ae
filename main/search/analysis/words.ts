import { CharClass, charClassAt } from './characters.ts';
import type { Term } from './terms.ts';
import { spacedWord, unspacedWord, type Word } from './word.ts';

/** A longer run is read as several words. */
export const MAX_WORD_CHARS = 2000;

/** The length of the `.`, apostrophe or `::` at `at` that may join two parts of one word, or 0. */
function joinerLength(text: string, at: number): number {
  const unit = at >= 0 && at < text.length ? text.charCodeAt(at) : 0;
  if (unit === 0x2e || unit === 0x27 || unit === 0x2019) return 1;
  return unit === 0x3a && text[at + 1] === ':' ? 2 : 0;
}

/** How many signs at `at` end the word: as in C++, C++17 and C#, but not page#section. */
function suffixLength(text: string, start: number, at: number): number {
  if (text[at] === '+') return text[at + 1] === '+' ? 2 : 0;
  return text[at] === '#' && at === start + 1 && charClassAt(text, at + 1) !== CharClass.letter ? 1 : 0;
}

/** Where the word that begins at `start` ends. It is known to reach `end`. */
export function endOfWord(text: string, start: number, end = start): number {
  const charClass = charClassAt(text, start);
  for (const limit = Math.min(text.length, start + MAX_WORD_CHARS); end < limit; end++) {
    if (charClassAt(text, end) === charClass) continue;
    if (charClass === CharClass.unspaced) break;
    const joiner = joinerLength(text, end);
    if (joiner === 0 || charClassAt(text, end + joiner) !== CharClass.letter)
      return end + suffixLength(text, start, end);
    end += joiner - 1;
  }
  return end;
}

/** Where the word that holds the letter at `at` begins, but not before `floor`. */
export function startOfWord(text: string, at: number, floor: number): number {
  const charClass = charClassAt(text, at);
  while (at > floor) {
    if (charClassAt(text, at - 1) === charClass) at--;
    else if (charClass === CharClass.unspaced) break;
    else if (joinerLength(text, at - 1) === 1 && charClassAt(text, at - 2) === charClass) at -= 2;
    else if (joinerLength(text, at - 2) === 2 && charClassAt(text, at - 3) === charClass) at -= 3;
    else break;
  }
  return Math.max(at, floor);
}

/** The word that begins at `start`, which must not be a separator. */
export function wordAt(text: string, start: number, end = endOfWord(text, start)): Word {
  return (charClassAt(text, start) === CharClass.unspaced ? unspacedWord : spacedWord)(text.slice(start, end));
}

/** Visits each word of normalized text that begins at or after `from` and before `to`. */
export function eachWord(text: string, visit: (word: Word, start: number) => void, from = 0, to = text.length): void {
  for (let at = from; at < to;) {
    const word = charClassAt(text, at) === CharClass.separator ? undefined : wordAt(text, at);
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
