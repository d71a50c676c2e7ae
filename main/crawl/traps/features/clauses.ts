import { mixSigned } from './hash.ts';
import { calendarWords, Piece, type Words, type WordSet } from './words.ts';

export const Role = { body: 0, heading: 1, link: 2, chrome: 3, media: 4 } as const;
export type Role = (typeof Role)[keyof typeof Role];

/** A sentence, or as much of one as lies in one block and on one side of a link. Numbers and dates are left out. */
export interface Clause {
  hash: number;
  /** The hash without the words of the page's own address, which generated pages often echo. */
  echoless: number;
  /** Its words, echoes aside. */
  words: number;
  role: Role;
  block: number;
}

/** Of a longer page, the clauses with the lowest hashes stand for the rest. */
const MAX_CLAUSES = 192;
const FIELDS = 3;
/** A new image counts as this many words, so that a post which is only a photo is novel. */
const MEDIA_WORDS = 8;
/** Past this, text without punctuation is cut at a word picked by its hash, so an insertion moves no later cut. */
const LONG_CLAUSE_WORDS = 24;

/** One pair of words in this many is kept, chosen by its hash, so that any two pages keep the same ones. */
const PAIR_SAMPLE = { mask: 7, max: 128 };

/** Gathers the clauses of a page, and what they add up to in each of its blocks. */
export class ClauseList {
  /** How many numbers were left out of the body. */
  numbers = 0;
  /** For each block: a hash of its clauses, less echoes. */
  readonly outline: Uint32Array;
  readonly bodyWords: Uint16Array;
  /** A sample of the body's pairs of adjacent words: the hash and the block of each in turn. */
  readonly pairs: number[] = [];
  /** Where the first clause with each hash begins in `fields`. */
  private readonly offsets = new Map<number, number>();
  private readonly fields: number[] = [];
  private readonly calendar = calendarWords();

  constructor(
    blocks: number,
    private readonly echoes: WordSet,
  ) {
    this.outline = new Uint32Array(blocks);
    this.bodyWords = new Uint16Array(blocks);
  }

  addWords({ count, pieces, hashes }: Words, role: Role, block: number): void {
    const start = role === Role.link ? 1 : 0;
    let hash = start;
    let echoless = start;
    let halfWords = 0;
    let previous = 0;
    for (let at = 0; at <= count; at++) {
      const piece = at < count ? pieces[at] : Piece.stop;
      if (piece === Piece.number) {
        if (role === Role.body) this.numbers++;
        continue;
      }
      if (piece !== Piece.stop) {
        const word = hashes[at] ?? 0;
        if (piece === Piece.word && this.calendar.has(word)) continue;
        hash = mixSigned(hash, word);
        if (this.echoes.has(word)) continue;
        echoless = mixSigned(echoless, word);
        if (role === Role.body && halfWords > 0) this.addPair(Math.imul(previous, 31) + word, block);
        previous = word;
        halfWords += piece === Piece.character ? 1 : 2;
        if (halfWords < 2 * LONG_CLAUSE_WORDS || (word & 0x70) !== 0) continue;
      }
      if (hash !== start) this.addToBlock(hash, echoless, Math.min(255, (halfWords + 1) >> 1), role, block);
      hash = echoless = start;
      halfWords = 0;
    }
  }

  /** An image is a block of its own. */
  addImage({ hash, echoless }: Pick<Clause, 'hash' | 'echoless'>, block: number): void {
    this.outline[block] = echoless;
    this.keep(hash | 0, echoless | 0, MEDIA_WORDS, Role.media, block);
  }

  /** Flat, because a typed array crosses between threads far faster than objects do. */
  pack(): Uint32Array {
    const { offsets, fields } = this;
    if (offsets.size <= MAX_CLAUSES) return new Uint32Array(fields);
    const hashes = new Uint32Array([...offsets.keys()]).sort();
    const packed = new Uint32Array(MAX_CLAUSES * FIELDS);
    for (let index = 0; index < MAX_CLAUSES; index++) {
      const offset = offsets.get((hashes[index] ?? 0) | 0) ?? 0;
      for (let field = 0; field < FIELDS; field++) packed[index * FIELDS + field] = fields[offset + field] ?? 0;
    }
    return packed;
  }

  private addPair(sum: number, block: number): void {
    const hash = Math.imul(sum | 0, 0x9e3779b1);
    if (((hash >>> 20) & PAIR_SAMPLE.mask) === 0 && this.pairs.length < 2 * PAIR_SAMPLE.max)
      this.pairs.push(mixSigned(hash, 2), block);
  }

  private addToBlock(hash: number, echoless: number, words: number, role: Role, block: number): void {
    const { outline, bodyWords } = this;
    if (words > 0) outline[block] = mixSigned((outline[block] ?? 0) | 0, echoless);
    if (role === Role.body) bodyWords[block] = Math.min(0xffff, (bodyWords[block] ?? 0) + words);
    this.keep(hash, echoless, words, role, block);
  }

  private keep(hash: number, echoless: number, words: number, role: Role, block: number): void {
    if (this.offsets.has(hash)) return;
    this.offsets.set(hash, this.fields.length);
    this.fields.push(hash, echoless, (block << 11) | (role << 8) | words);
  }
}

export function unpackClauses(packed: Uint32Array): Clause[] {
  const clauses: Clause[] = [];
  for (let at = 0; at < packed.length; at += FIELDS) {
    const details = packed[at + 2] ?? 0;
    clauses.push({
      hash: packed[at] ?? 0,
      echoless: packed[at + 1] ?? 0,
      words: details & 0xff,
      role: ((details >>> 8) & 7) as Role,
      block: details >>> 11,
    });
  }
  return clauses;
}
