// The analyser's term dictionary. Every word of every page passes through it, so terms are integer ids and their data
// lies in typed arrays. Each thread has its own. An id is valid until `resetDictionaryIfFull`, called between pages.
import { randomInt } from 'node:crypto';
import { charCodeAt } from '../../util/code-units.ts';
import { CharClass, charClassAt } from '../analysis/characters.ts';
import { termOf } from '../analysis/words.ts';
import { decodeKey, keyPrefix } from './keys.ts';
import { withCapacity } from './typed-arrays.ts';

/** Term ids in reading order. */
export type TermIds = Int32Array;

/** Bits. A `keyword` could be searched for: it is not a stop word or a single letter, and has no digit. */
export const TermFlag = { stop: 1, number: 2, article: 4, keyword: 8, unspaced: 16, english: 32 } as const;

/** Unlike most stop words, these are words of no other widespread language. */
const ENGLISH = new Set(['the', 'and', 'of', 'that', 'with', 'this', 'you', 'which', 'are', 'from', 'it']);
const ARTICLES = new Set(['a', 'an', 'the']);
/** About 20 MB. */
const MAX_ENTRIES = 380_000;
const INITIAL_BITS = 14;
const MAX_LOAD_FACTOR = 0.75;

// A word is looked up by two hashes, which the tokenizer computes while it seeks the word's end, so that no substring
// is made. The seeds are random, so no page can be written to make two words collide.
export const SEEDS = [randomInt(2 ** 30), randomInt(2 ** 30)] as const;
export const stepFirst = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x9e3779b1);
export const stepSecond = (hash: number, unit: number): number => Math.imul((hash ^ (hash >>> 15)) + unit, 0x85ebca6b);

/** A hash table with open addressing. An entry is the two hashes and an offset into `records`, where 0 means empty. */
let table = new Int32Array(3 << INITIAL_BITS);
let bits = INITIAL_BITS;
let entries = 0;
/** A term's id is its offset here. Its record: stem hash; flags and key length; offset into `keyBytes`; scratch. */
export let records = new Int32Array(1 << 16);
let recordsEnd = 1;
export let keyBytes = Buffer.allocUnsafeSlow(1 << 16);
let keysEnd = 0;

export const hashOf = (id: number): number => records[id] ?? 0;
export const hasFlag = (id: number, flag: number): boolean => ((records[id + 1] ?? 0) & flag) !== 0;
export const keyLength = (id: number): number => (records[id + 1] ?? 0) >> 8;
export const keyStart = (id: number): number => records[id + 2] ?? 0;
export const SCRATCH = 3;

export function formOf(id: number): string {
  return decodeKey(keyBytes.toString('utf8', keyStart(id), keyStart(id) + keyLength(id))).form;
}

export function resetDictionaryIfFull(): void {
  if (entries < MAX_ENTRIES) return;
  [table, bits, entries] = [new Int32Array(3 << INITIAL_BITS), INITIAL_BITS, 0];
  [records, recordsEnd] = [new Int32Array(1 << 16), 1];
  [keyBytes, keysEnd] = [Buffer.allocUnsafeSlow(1 << 16), 0];
}

function offsetOf(first: number, second: number): number {
  const mask = (1 << bits) - 1;
  for (let slot = first >>> (32 - bits); ; slot = (slot + 1) & mask) {
    const at = 3 * slot;
    if (table[at + 2] === 0 || (table[at] === first && table[at + 1] === second)) return at;
  }
}

/** The value stored under these hashes, or 0. */
export function findEntry(first: number, second: number): number {
  return table[offsetOf(first, second) + 2] ?? 0;
}

export function addEntry(first: number, second: number, value: number): number {
  if (++entries > MAX_LOAD_FACTOR * (1 << bits)) {
    const old = table;
    [table, entries] = [new Int32Array(3 << ++bits), 1];
    for (let at = 0; at < old.length; at += 3) {
      if (old[at + 2]) addEntry(old[at] ?? 0, old[at + 1] ?? 0, old[at + 2] ?? 0);
    }
  }
  const at = offsetOf(first, second);
  table[at] = first;
  table[at + 1] = second;
  return (table[at + 2] = value);
}

/** Returns where the numbers begin in `records`. */
export function addRecord(numbers: readonly number[]): number {
  records = withCapacity(records, recordsEnd + numbers.length);
  for (const number of numbers) records[recordsEnd++] = number;
  return recordsEnd - numbers.length;
}

function flagsOf(form: string, stop: boolean): number {
  if (charClassAt(form, 0) === CharClass.unspaced) return TermFlag.unspaced | TermFlag.keyword;
  if (/\d/.test(form)) return /^\d+$/.test(form) ? TermFlag.number : 0;
  if (!stop) return form.length > 1 ? TermFlag.keyword : 0;
  return TermFlag.stop | (ARTICLES.has(form) ? TermFlag.article : 0) | (ENGLISH.has(form) ? TermFlag.english : 0);
}

function addTerm(folded: string): number {
  const term = termOf(folded);
  const key = keyPrefix(term);
  if (keysEnd + 3 * key.length > keyBytes.length) keyBytes = Buffer.concat([keyBytes], 2 * keyBytes.length);
  const length = keyBytes.write(key, keysEnd);
  keysEnd += length;
  return addRecord([term.hash, flagsOf(term.form, term.stop) | (length << 8), keysEnd - length, 0]);
}

/** The id of a folded word's term. */
export function idOf(folded: string): number {
  let first = SEEDS[0];
  let second = SEEDS[1];
  for (let at = 0, { length } = folded; at < length; at++) {
    const unit = charCodeAt(folded, at);
    // A plain word shares an entry with its term. The word `os.path` is three terms, so that term needs its own.
    const salted = unit === 0x5f || unit === 0x2e || unit === 0x3a ? unit + 0x10000 : unit;
    first = stepFirst(first, salted);
    second = stepSecond(second, salted);
  }
  return findEntry(first, second) || addEntry(first, second, addTerm(folded));
}

/** A few stems' hashes, tested against every word of a page. A table by low byte answers most tests without the Set. */
export class StemSet {
  private readonly hashes = new Set<number>();
  private readonly maybe = new Uint8Array(256);

  constructor(...lists: TermIds[]) {
    for (const terms of lists) {
      for (const term of terms) {
        this.hashes.add(hashOf(term));
        this.maybe[hashOf(term) & 255] = 1;
      }
    }
  }

  has(hash: number): boolean {
    return this.maybe[hash & 255] === 1 && this.hashes.has(hash);
  }
}
