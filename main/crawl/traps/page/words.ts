import { HASH_START, hashStep } from '../hash.ts';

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
const pieceByCode = new Int8Array(0x10000).fill(-1);

function classify(code: number): number {
  const character = String.fromCharCode(code);
  if (/\p{N}/u.test(character)) return Piece.number;
  if (UNSPACED.test(character)) return Piece.character;
  if (/[\p{L}\p{M}\p{Cs}]/u.test(character)) return Piece.word;
  return /[.!?;|·。！？；।]/.test(character) ? Piece.stop : SPACE;
}

/** Calls back with the hash of each word, whatever its case. Makes no strings, since it sees all text of the crawl. */
export function scanWords(text: string, take: (piece: Piece, hash: number) => void): void {
  const lower = text.toLowerCase();
  let hash = HASH_START;
  let open: Piece | undefined;
  for (let index = 0; index < lower.length; index++) {
    const code = lower.charCodeAt(index);
    let piece = pieceByCode[code] ?? SPACE;
    if (piece < 0) piece = pieceByCode[code] = classify(code);
    if (piece === Piece.word || piece === Piece.number) {
      hash = hashStep(hash, code);
      if (open !== Piece.number) open = piece;
      continue;
    }
    if (open !== undefined) take(open, hash);
    open = undefined;
    hash = HASH_START;
    if (piece === Piece.character || piece === Piece.stop) take(piece, code);
  }
  if (open !== undefined) take(open, hash);
}

export function wordsOf(text: string): Set<number> {
  const words = new Set<number>();
  scanWords(text, (piece, hash) => piece !== Piece.stop && words.add(hash));
  return words;
}

const LOCALES = 'en ko de fr es pt it nl sv da pl cs fi hu tr ru uk el id ar hi'.split(' ');
let calendarWords: Set<number> | undefined;

function listCalendarWords(): Set<number> {
  const dates = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month, 1));
  const styles: Intl.DateTimeFormatOptions[] = [{ dateStyle: 'full' }, { month: 'long' }];
  const formats = LOCALES.flatMap((locale) =>
    styles.map((style) => new Intl.DateTimeFormat(locale, { ...style, timeZone: 'UTC' })),
  );
  formats.push(new Intl.DateTimeFormat('en', { month: 'short', weekday: 'short', timeZone: 'UTC' }));
  return wordsOf(formats.flatMap((format) => dates.map((date) => format.format(date))).join(' '));
}

/** The name of a month or weekday, which says no more than a number does. */
export function isCalendarWord(hash: number): boolean {
  return (calendarWords ??= listCalendarWords()).has(hash);
}
