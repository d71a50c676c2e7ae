// The quick way from a page's text to its terms. It finds just what analysis/words.ts finds.
import { Kind, kindOfUnit } from '../analysis/characters.ts';
import { piecesOf } from '../analysis/word.ts';
import { endOfWord, LONGEST_WORD } from '../analysis/words.ts';
import { addRecord, idOf, recall, records, remember, SEEDS, stepFirst, stepSecond, type TermIds } from './lexicon.ts';

const CHUNK = 1 << 16;
/** It has one part, and folding it changes only its case. */
const BARE_WORD = /^[a-zA-Z\d]+$/;

/** Hands out stretches of one array after another, since a page has thousands of blocks. */
class IdList {
  private ids = new Int32Array(CHUNK);
  private start = 0;
  private end = 0;

  /** A text has no more parts, and no more joints, than characters. */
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
const joints = new IdList();
const [FIRST, SECOND] = SEEDS;

/** A plain word's term, or minus the place of a record that lists its parts and joints. */
function learnWord(word: string, first: number, second: number): number {
  if (BARE_WORD.test(word)) {
    const term = idOf(word.toLowerCase());
    return recall(first, second) || remember(first, second, term);
  }
  const found = piecesOf(word, idOf);
  const [only] = found.parts;
  if (only && found.parts.length === 1 && found.joints.length === 0) {
    return recall(first, second) || remember(first, second, only.term);
  }
  const ids = [...found.parts, ...found.joints].map(({ term }) => term);
  return remember(first, second, -addRecord([found.parts.length, ids.length, ...ids]));
}

/** Whether a word may go on past the sign at `at`, which spares most words a closer look. */
function mayGoOn(units: Uint16Array, at: number): boolean {
  const unit = units[at] ?? 0;
  if (unit === 0x2e) return units[at + 1] !== 0x20;
  return unit === 0x27 || unit === 0x2019 || unit === 0x3a || unit === 0x2b || unit === 0x23;
}

function scanWord(text: string, units: Uint16Array, start: number): number {
  const limit = start + LONGEST_WORD;
  let first = FIRST;
  let second = SECOND;
  let end = start;
  for (let unit; end < limit && kindOfUnit((unit = units[end] ?? 0)) === Kind.letter; end++) {
    first = stepFirst(first, unit);
    second = stepSecond(second, unit);
  }
  if (mayGoOn(units, end)) {
    for (const last = endOfWord(text, start, end); end < last; end++) {
      first = stepFirst(first, units[end] ?? 0);
      second = stepSecond(second, units[end] ?? 0);
    }
  }
  const known = recall(first, second) || learnWord(text.slice(start, end), first, second);
  if (known > 0) terms.push(known);
  else {
    const [parts, all] = [records[-known] ?? 0, records[1 - known] ?? 0];
    for (let at = 0; at < all; at++) (at < parts ? terms : joints).push(records[2 + at - known] ?? 0);
  }
  return end;
}

function denseId(text: string, units: Uint16Array, start: number, end: number): number {
  let first = FIRST;
  let second = SECOND;
  for (let at = start; at < end; at++) {
    first = stepFirst(first, units[at] ?? 0);
    second = stepSecond(second, units[at] ?? 0);
  }
  return recall(first, second) || idOf(text.slice(start, end));
}

function scanDense(text: string, units: Uint16Array, start: number): number {
  let at = start;
  for (let before = -1, unit; kindOfUnit((unit = units[at] ?? 0)) === Kind.dense;) {
    const end = at + (unit >> 10 === 0x36 && (units[at + 1] ?? 0) >> 10 === 0x37 ? 2 : 1);
    terms.push(denseId(text, units, at, end));
    if (before >= 0) joints.push(denseId(text, units, before, end));
    before = at;
    at = end;
  }
  return at;
}

const shared = new Uint16Array(CHUNK);
const sharedBytes = Buffer.from(shared.buffer);

/** The text's code units and two spaces. Strings come in so many shapes that reading them directly is far slower. */
function unitsOf(text: string, length: number): Uint16Array {
  const units = length + 2 <= CHUNK ? shared : new Uint16Array(length + 2);
  (units === shared ? sharedBytes : Buffer.from(units.buffer)).write(text, 'utf16le');
  units[length] = units[length + 1] = 0x20;
  return units;
}

/** The parts of all words of tidy text in reading order, and their joints. */
export function scan(text: string): { terms: TermIds; joints: TermIds } {
  const { length } = text;
  const units = unitsOf(text, length);
  terms.begin(length);
  joints.begin(length);
  for (let at = 0; at < length;) {
    const kind = kindOfUnit(units[at] ?? 0);
    if (kind === Kind.gap) at++;
    else at = kind === Kind.letter ? scanWord(text, units, at) : scanDense(text, units, at);
  }
  return { terms: terms.finish(), joints: joints.finish() };
}
