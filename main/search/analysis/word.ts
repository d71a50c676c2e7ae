import { fold } from './characters.ts';
import { termOf, type Term } from './terms.ts';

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

export function unspacedWord(text: string): Word {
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

export function spacedWord(text: string): Word {
  return { text, ...tokensOf(text, termOf), unspaced: false };
}
