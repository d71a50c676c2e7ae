import { stem } from 'porter2';
import { CharClass, charClassAt, fold } from './characters.ts';
import { hashText } from './hash.ts';

/** English words that say little about a topic. They are indexed, but a query that has other words does not need them. */
const STOP_WORDS = new Set(
  `a about also am an and any anyone are as at be been being but by can could did do does doing for from had has have
  having he her here him his how i if in into is it its may me might must my of on onto or our shall she should so
  some such than that the their them then there these they this those to upon us very was we were what when where
  whether which who whom whose why will with would you your`.split(/\s+/),
);
/** Longer words are cut, in pages and queries alike. */
const MAX_TERM_CHARS = 64;
const ENGLISH_LETTERS = /^[a-z]{3,}$/;

export interface Term {
  /** The word as written, but folded: `running`. */
  readonly form: string;
  /** What all forms of the word share: `run`. Only English is stemmed. */
  readonly stem: string;
  /** Of the stem. */
  readonly hash: number;
  readonly stop: boolean;
}

export function termOf(folded: string): Term {
  const form = folded.slice(0, MAX_TERM_CHARS);
  const shared = ENGLISH_LETTERS.test(form) ? stem(form) : form;
  return { form, stem: shared, hash: hashText(shared), stop: STOP_WORDS.has(form) };
}

/** A term with its offsets in the word. `Known` is a `Term` for queries, and a term id for pages. */
export interface Token<Known = Term> {
  readonly term: Known;
  readonly start: number;
  readonly end: number;
}

export interface Tokens<Known = Term> {
  /** In reading order: `os`, `path`, `join`; or each syllable. */
  readonly parts: readonly Token<Known>[];
  /** Each two neighbouring parts: `os.path`, `path.join`; or each two syllables. */
  readonly bigrams: readonly Token<Known>[];
}

/** A plain word, an identifier such as `os.path.join`, or a run of an unspaced script such as `웹로봇은`. */
export interface Word extends Tokens {
  readonly text: string;
  readonly unspaced: boolean;
}

const JOINER = /[_.:'’]/;
const NOT_ONLY_SIGNS = /[^+#]/;

function unspacedWord(text: string): Word {
  const parts: Token[] = [];
  const bigrams: Token[] = [];
  let start = 0;
  for (const character of text) {
    const end = start + character.length;
    const last = parts.at(-1);
    if (last) bigrams.push({ term: termOf(last.term.form + character), start: last.start, end });
    parts.push({ term: termOf(character), start, end });
    start = end;
  }
  return { text, parts, bigrams, unspaced: true };
}

/** Splits a word of a spaced script. `toTerm` is given each token's folded text. */
export function tokensOf<Known>(text: string, toTerm: (folded: string) => Known): Tokens<Known> {
  const parts: Token<Known>[] = [];
  const bigrams: Token<Known>[] = [];
  const add = (to: Token<Known>[], start: number, end: number): boolean => {
    const folded = fold(text.slice(start, end));
    return NOT_ONLY_SIGNS.test(folded) && to.push({ term: toTerm(folded), start, end }) > 0;
  };
  if (!JOINER.test(text)) {
    add(parts, 0, text.length);
    return { parts, bigrams };
  }
  let start = 0;
  for (const part of text.replace(/['’]s$/i, '').split(JOINER)) {
    const last = parts.at(-1);
    const end = start + part.length;
    if (add(parts, start, end) && last && !/['’]/.test(text.slice(last.end, start))) add(bigrams, last.start, end);
    start = end + 1;
  }
  // Names such as __init__ and _thread also get a term that keeps their underscores.
  if (parts.length > 0 && /(?<![^.:])_/.test(text)) {
    for (const { 0: name, index } of text.matchAll(/(?<![^.:])_+[^_.:'’]+_*(?![^.:])/g)) {
      add(bigrams, index, index + name.length);
    }
  }
  return { parts, bigrams };
}

function spacedWord(text: string): Word {
  return { text, ...tokensOf(text, termOf), unspaced: false };
}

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
