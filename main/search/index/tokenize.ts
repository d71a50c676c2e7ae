// The fast tokenizer, for pages. It yields the same terms as analysis/words.ts does for queries, but as ids.
import { unitsOf } from '../../util/code-units.ts';
import { CharClass, charClassOf, fold } from '../analysis/characters.ts';
import { endOfCompound, spellingsOf } from '../analysis/spellings.ts';
import { endOfWord, MAX_WORD_CHARS, tokensOf } from '../analysis/words.ts';
import {
  addEntry,
  addRecord,
  findEntry,
  idOf,
  records,
  SEEDS,
  stepFirst,
  stepSecond,
  type TermIds,
} from './term-dictionary.ts';

export interface Tokenized {
  /** The parts of all words, in reading order. */
  terms: TermIds;
  bigrams: TermIds;
  /** Other spellings of its words: `email` for e-mail. */
  spellings: TermIds;
}

const CHUNK = 1 << 16;
/** It has one part and one spelling, and folding it changes only its case. */
const BARE_WORD = /^(?:[A-Z]?[a-z\d]+|[A-Z\d]+)$/;
/** The same, but for its accents or its script: `Größe`, `пакет`. */
const FOREIGN_WORD = /^[A-ZÀ-ÖØ-ÞА-Я]?[a-zß-öø-ÿа-џء-غف-ي]+$/;
/** What `endOfCompound` joins words by. */
const BETWEEN_WORDS = /[-,\u2010\u2011]/;

/** Hands out views of one large array after another, since a page has thousands of blocks to allocate for. */
class IdList {
  private ids = new Int32Array(CHUNK);
  private start = 0;
  private end = 0;

  /** A text has no more parts, bigrams or spellings than characters. */
  begin(characters: number): void {
    if (this.end + characters > this.ids.length) [this.ids, this.end] = [new Int32Array(CHUNK + characters), 0];
    this.start = this.end;
  }

  push(id: number): void {
    this.ids[this.end++] = id;
  }

  finish(): TermIds {
    return this.end === this.start ? NONE : this.ids.subarray(this.start, this.end);
  }
}

const NONE = new Int32Array(0);
const terms = new IdList();
const bigrams = new IdList();
const spellings = new IdList();
const [FIRST, SECOND] = SEEDS;

/** For a word in lower case, `idOf` has already made the entry. */
function addPlainWord(first: number, second: number, id: number): number {
  return findEntry(first, second) || addEntry(first, second, id);
}

/** Adds a compound to the dictionary. Returns its term id or, for `os.path`, minus the offset of a record of its terms. */
function addWord(word: string, first: number, second: number): number {
  if (BARE_WORD.test(word)) return addPlainWord(first, second, idOf(word.toLowerCase()));
  if (FOREIGN_WORD.test(word)) return addPlainWord(first, second, idOf(fold(word)));
  const ids: number[] = [];
  const pairs: number[] = [];
  for (const text of BETWEEN_WORDS.test(word) ? word.split(BETWEEN_WORDS) : [word]) {
    if (BARE_WORD.test(text)) ids.push(idOf(text.toLowerCase()));
    else {
      const found = tokensOf(text, idOf);
      for (const { term } of found.parts) ids.push(term);
      for (const { term } of found.bigrams) pairs.push(term);
    }
  }
  const [parts, tokens] = [ids.length, ids.push(...pairs)];
  for (const { text } of spellingsOf(word)) {
    const id = idOf(fold(text));
    if (!ids.includes(id)) ids.push(id);
  }
  if (ids[0] && ids.length === 1) return addPlainWord(first, second, ids[0]);
  return addEntry(first, second, -addRecord([parts, tokens, ids.length, ...ids]));
}

/** Whether a compound may go on past the character at `at`. It spares most words `endOfWord` and `endOfCompound`. */
function mayGoOn(units: Uint16Array, at: number): boolean {
  const unit = units[at] ?? 0;
  if (unit === 0x20) return false;
  // , - .
  if (unit >= 0x2c && unit <= 0x2e) return units[at + 1] !== 0x20;
  // ' ’ : + # and the two hyphens, U+2010 and U+2011
  return unit === 0x27 || unit === 0x2019 || unit === 0x3a || unit === 0x2b || unit === 0x23 || unit >> 1 === 0x1008;
}

function scanWord(text: string, units: Uint16Array, start: number): number {
  const limit = start + MAX_WORD_CHARS;
  let first = FIRST;
  let second = SECOND;
  let end = start;
  for (let unit; end < limit && charClassOf((unit = units[end] ?? 0)) === CharClass.letter; end++) {
    first = stepFirst(first, unit);
    second = stepSecond(second, unit);
  }
  if (mayGoOn(units, end)) {
    for (const last = endOfCompound(text, start, endOfWord(text, start, end)); end < last; end++) {
      first = stepFirst(first, units[end] ?? 0);
      second = stepSecond(second, units[end] ?? 0);
    }
  }
  const known = findEntry(first, second) || addWord(text.slice(start, end), first, second);
  if (known > 0) terms.push(known);
  else {
    const [parts, tokens, all] = [records[-known] ?? 0, records[1 - known] ?? 0, records[2 - known] ?? 0];
    for (let at = 0; at < all; at++) {
      (at < parts ? terms : at < tokens ? bigrams : spellings).push(records[3 + at - known] ?? 0);
    }
  }
  return end;
}

function unspacedId(text: string, units: Uint16Array, start: number, end: number): number {
  let first = FIRST;
  let second = SECOND;
  for (let at = start; at < end; at++) {
    first = stepFirst(first, units[at] ?? 0);
    second = stepSecond(second, units[at] ?? 0);
  }
  return findEntry(first, second) || idOf(text.slice(start, end));
}

function scanUnspaced(text: string, units: Uint16Array, start: number): number {
  let at = start;
  for (let before = -1, unit; charClassOf((unit = units[at] ?? 0)) === CharClass.unspaced;) {
    const isSurrogatePair = unit >> 10 === 0x36 && (units[at + 1] ?? 0) >> 10 === 0x37;
    const end = at + (isSurrogatePair ? 2 : 1);
    terms.push(unspacedId(text, units, at, end));
    if (before >= 0) bigrams.push(unspacedId(text, units, before, end));
    before = at;
    at = end;
  }
  return at;
}

/** The text must be normalized. */
export function tokenize(text: string): Tokenized {
  const { length } = text;
  const units = unitsOf(text);
  terms.begin(length);
  bigrams.begin(length);
  spellings.begin(length);
  for (let at = 0; at < length;) {
    const charClass = charClassOf(units[at] ?? 0);
    if (charClass === CharClass.separator) at++;
    else at = charClass === CharClass.letter ? scanWord(text, units, at) : scanUnspaced(text, units, at);
  }
  return { terms: terms.finish(), bigrams: bigrams.finish(), spellings: spellings.finish() };
}
