// Every word of every page passes through here, so terms are numbers and what is known of them lies in typed arrays.
// A thread has one lexicon. Its numbers hold until `trimLexicon`, which is called between pages.
import { randomInt } from 'node:crypto';
import { charCodeAt } from '../../util/char-code.ts';
import { Kind, kindAt } from '../analysis/characters.ts';
import { termOf } from '../analysis/terms.ts';
import { keyPrefix, readKey } from './keys.ts';

/** Terms by their numbers, in reading order. */
export type TermIds = Int32Array;

export const Trait = { stop: 1, number: 2, article: 4, keyword: 8, dense: 16, english: 32 } as const;

/** Unlike most stop words, these are words of no other widespread language. */
const ENGLISH = new Set(['the', 'and', 'of', 'that', 'with', 'this', 'you', 'which', 'are', 'from', 'it']);
const ARTICLES = new Set(['a', 'an', 'the']);
/** About 20 MB. */
const MOST_ENTRIES = 380_000;
const FIRST_BITS = 14;

// A spelling is known by two hashes, which can be made while its end is looked for, so that no string is cut out. Their
// seeds are random, so no page can be written to make two words clash.
export const SEEDS = [randomInt(2 ** 30), randomInt(2 ** 30)] as const;
export const stepFirst = (hash: number, unit: number): number => Math.imul(hash ^ unit, 0x9e3779b1);
export const stepSecond = (hash: number, unit: number): number => Math.imul((hash ^ (hash >>> 15)) + unit, 0x85ebca6b);

/** Open addressing. An entry is the two hashes and a place in `records`, where 0 means none. */
let table = new Int32Array(3 << FIRST_BITS);
let bits = FIRST_BITS;
let entries = 0;
/** A term's number is its place here: its stem's hash, its traits and key length, its key's place, and scratch space. */
export let records = new Int32Array(1 << 16);
let recordsEnd = 1;
export let keyBytes = Buffer.allocUnsafeSlow(1 << 16);
let keysEnd = 0;

export const hashOf = (id: number): number => records[id] ?? 0;
export const hasTrait = (id: number, trait: number): boolean => ((records[id + 1] ?? 0) & trait) !== 0;
export const keyLength = (id: number): number => (records[id + 1] ?? 0) >> 8;
export const keyStart = (id: number): number => records[id + 2] ?? 0;
export const SCRATCH = 3;

export function formOf(id: number): string {
  return readKey(keyBytes.toString('utf8', keyStart(id), keyStart(id) + keyLength(id))).form;
}

export function trimLexicon(): void {
  if (entries < MOST_ENTRIES) return;
  [table, bits, entries] = [new Int32Array(3 << FIRST_BITS), FIRST_BITS, 0];
  [records, recordsEnd] = [new Int32Array(1 << 16), 1];
  [keyBytes, keysEnd] = [Buffer.allocUnsafeSlow(1 << 16), 0];
}

function placeOf(first: number, second: number): number {
  const mask = (1 << bits) - 1;
  for (let slot = first >>> (32 - bits); ; slot = (slot + 1) & mask) {
    const at = 3 * slot;
    if (table[at + 2] === 0 || (table[at] === first && table[at + 1] === second)) return at;
  }
}

/** What was remembered under these hashes, or 0. */
export function recall(first: number, second: number): number {
  return table[placeOf(first, second) + 2] ?? 0;
}

export function remember(first: number, second: number, value: number): number {
  if (++entries > 0.75 * (1 << bits)) {
    const old = table;
    [table, entries] = [new Int32Array(3 << ++bits), 1];
    for (let at = 0; at < old.length; at += 3) {
      if (old[at + 2]) remember(old[at] ?? 0, old[at + 1] ?? 0, old[at + 2] ?? 0);
    }
  }
  const at = placeOf(first, second);
  table[at] = first;
  table[at + 1] = second;
  return (table[at + 2] = value);
}

/** Returns where the numbers begin in `records`. */
export function addRecord(numbers: readonly number[]): number {
  if (recordsEnd + numbers.length > records.length) {
    const larger = new Int32Array(2 * (recordsEnd + numbers.length));
    larger.set(records);
    records = larger;
  }
  for (const number of numbers) records[recordsEnd++] = number;
  return recordsEnd - numbers.length;
}

function traitsOf(form: string, stop: boolean): number {
  if (kindAt(form, 0) === Kind.dense) return Trait.dense | Trait.keyword;
  if (/\d/.test(form)) return /^\d+$/.test(form) ? Trait.number : 0;
  if (!stop) return form.length > 1 ? Trait.keyword : 0;
  return Trait.stop | (ARTICLES.has(form) ? Trait.article : 0) | (ENGLISH.has(form) ? Trait.english : 0);
}

function addTerm(folded: string): number {
  const term = termOf(folded);
  const key = keyPrefix(term);
  if (keysEnd + 3 * key.length > keyBytes.length) keyBytes = Buffer.concat([keyBytes], 2 * keyBytes.length);
  const length = keyBytes.write(key, keysEnd);
  keysEnd += length;
  return addRecord([term.hash, traitsOf(term.form, term.stop) | (length << 8), keysEnd - length, 0]);
}

/** The number of a folded word's term. */
export function idOf(folded: string): number {
  let first = SEEDS[0];
  let second = SEEDS[1];
  for (let at = 0, { length } = folded; at < length; at++) {
    const unit = charCodeAt(folded, at);
    // A plain word as spelt shares its entry with its term. An identifier stands for several terms, so it cannot.
    const salted = unit === 0x5f || unit === 0x2e || unit === 0x3a ? unit + 0x10000 : unit;
    first = stepFirst(first, salted);
    second = stepSecond(second, salted);
  }
  return recall(first, second) || remember(first, second, addTerm(folded));
}
