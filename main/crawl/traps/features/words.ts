import { charCodeAt, unitsOf } from '../../../util/code-units.ts';
import { HASH_START, hashStep } from './hash.ts';

export const Piece = {
  word: 0,
  /** One character of a script that is written without spaces. */
  character: 1,
  /** A word with a digit in it. */
  number: 2,
  /** Punctuation that ends a clause. */
  stop: 3,
} as const;
export type Piece = (typeof Piece)[keyof typeof Piece];

const SPACE = 4;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Characters whose lower case is longer or depends on their neighbours, so no table can give it. */
const HARD_TO_LOWER = /[İΣ\ud800-\udbff]/;
const HARD = 1 << 24;
/** For each code unit: its lower case in bits 0-15, its `Piece` in bits 16-23, and `HARD`. -1 until it is first met. */
const unitTraits = new Int32Array(0x10000).fill(-1);
const SHARED_BUFFER_CHARS = 1 << 14;

function classify(character: string): number {
  if (/\p{N}/u.test(character)) return Piece.number;
  if (UNSPACED.test(character)) return Piece.character;
  if (/[\p{L}\p{M}\p{Cs}]/u.test(character)) return Piece.word;
  return /[.!?;|·。！？；।]/.test(character) ? Piece.stop : SPACE;
}

function learnUnit(unit: number): number {
  const character = String.fromCharCode(unit);
  const isHard = HARD_TO_LOWER.test(character);
  const lower = isHard ? character : character.toLowerCase();
  return (unitTraits[unit] = lower.charCodeAt(0) | (classify(lower) << 16) | (isHard ? HARD : 0));
}

/** The first `count` entries are a text's pieces and their hashes. */
export interface Words {
  count: number;
  pieces: Uint8Array;
  hashes: Int32Array;
}

const allocate = (length: number): Words => ({
  count: 0,
  pieces: new Uint8Array(length),
  hashes: new Int32Array(length),
});
const shared = allocate(SHARED_BUFFER_CHARS);

/** Hashes each word, whatever its case. To spare allocations, the next call may overwrite the result. */
export function splitWords(text: string, isLowered = false): Words {
  const { length } = text;
  const words = length <= SHARED_BUFFER_CHARS ? shared : allocate(length);
  const { pieces, hashes } = words;
  const units = unitsOf(text);
  let count = 0;
  let hash = HASH_START | 0;
  let open = SPACE;
  for (let index = 0; index <= length; index++) {
    const unit = units[index] ?? 0;
    let traits = unitTraits[unit] ?? 0;
    if (traits < 0) traits = learnUnit(unit);
    if (traits >= HARD && !isLowered) return splitWords(text.toLowerCase(), true);
    const piece = (traits >> 16) & 0xff;
    if (piece === Piece.word || piece === Piece.number) {
      hash = hashStep(hash, traits & 0xffff);
      if (open !== Piece.number) open = piece;
      continue;
    }
    if (open !== SPACE) {
      pieces[count] = open;
      hashes[count++] = hash;
      open = SPACE;
      hash = HASH_START | 0;
    }
    if (piece !== SPACE) {
      pieces[count] = piece;
      hashes[count++] = traits & 0xffff;
    }
  }
  words.count = count;
  return words;
}

function isInWord(unit: number): boolean {
  const traits = unitTraits[unit] ?? 0;
  const piece = ((traits < 0 ? learnUnit(unit) : traits) >> 16) & 0xff;
  return piece === Piece.word || piece === Piece.number;
}

/** Whether `whole`, which is these parts joined, has just the words that they have one by one. */
export function splitsAlike(whole: string, parts: readonly { text: string }[]): boolean {
  if (parts.length === 1) return true;
  let at = 0;
  for (const { text } of parts) {
    if (at > 0 && at < whole.length && isInWord(charCodeAt(whole, at - 1)) && isInWord(charCodeAt(whole, at)))
      return false;
    at += text.length;
  }
  // A capital sigma has two lower cases, and the letters that decide between them may lie in another piece of the text.
  return !whole.includes('Σ');
}

const FILTER_SLOTS = 4096;

/** The hashes of a few words. It is asked about every word of a page, so a bit filter answers most misses. */
export class WordSet {
  private readonly hashes = new Set<number>();
  private readonly maybe = new Uint8Array(FILTER_SLOTS);

  add(hash: number): void {
    this.hashes.add(hash);
    this.maybe[hash & (FILTER_SLOTS - 1)] = 1;
  }

  has(hash: number): boolean {
    return this.maybe[hash & (FILTER_SLOTS - 1)] === 1 && this.hashes.has(hash);
  }
}

export function wordsOf(text: string): WordSet {
  const { count, pieces, hashes } = splitWords(text);
  const words = new WordSet();
  for (let at = 0; at < count; at++) if (pieces[at] !== Piece.stop) words.add(hashes[at] ?? 0);
  return words;
}

const LOCALES = 'en ko de fr es pt it nl sv da pl cs fi hu tr ru uk el id ar hi'.split(' ');
let knownCalendarWords: WordSet | undefined;

function listCalendarWords(): WordSet {
  const dates = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month, 1));
  const styles: Intl.DateTimeFormatOptions[] = [{ dateStyle: 'full' }, { month: 'long' }];
  const formats = LOCALES.flatMap((locale) =>
    styles.map((style) => new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' })),
  );
  formats.push(new Intl.DateTimeFormat('en', { month: 'short', weekday: 'short', timeZone: 'UTC' }));
  return wordsOf(formats.flatMap((format) => dates.map((date) => format.format(date))).join(' '));
}

/** The names of months and weekdays, which make every page of a calendar look new. */
export function calendarWords(): WordSet {
  return (knownCalendarWords ??= listCalendarWords());
}
