import { mix } from '../hash.ts';
import { isCalendarWord, Piece, scanWords } from './words.ts';

export const Role = { body: 0, heading: 1, link: 2, chrome: 3, media: 4 } as const;
export type Role = (typeof Role)[keyof typeof Role];

/** A sentence, or as much of one as lies in one block and on one side of a link. Numbers and dates are left out. */
export interface Clause {
  hash: number;
  /** The hash without the words of the page's own address, which many made-up pages echo. */
  echoless: number;
  /** Its words, echoes aside. */
  words: number;
  role: Role;
  block: number;
}

/** Of a longer page, the clauses with the lowest hashes stand for the rest. */
export const MOST_CLAUSES = 192;
const FIELDS = 3;
/** Text without punctuation is cut after words picked by their hash, so that an insertion moves no later cut. */
const LONG_CLAUSE = 24;

/** Appends the clauses of a text, and returns how many numbers it left out. */
export function collectClauses(
  text: string,
  place: Pick<Clause, 'role' | 'block'>,
  echoes: Set<number>,
  into: Clause[],
): number {
  const start = place.role === Role.link ? 1 : 0;
  let hash = start;
  let echoless = start;
  let words = 0;
  let numbers = 0;
  const close = (): void => {
    if (hash !== start)
      into.push({ hash, echoless, words: Math.min(255, Math.ceil(words)), role: place.role, block: place.block });
    hash = echoless = start;
    words = 0;
  };
  scanWords(text, (piece, word) => {
    if (piece === Piece.stop) return close();
    if (piece === Piece.number) return void numbers++;
    if (piece === Piece.word && isCalendarWord(word)) return;
    hash = mix(hash, word);
    if (echoes.has(word)) return;
    echoless = mix(echoless, word);
    words += piece === Piece.character ? 0.5 : 1;
    if (words >= LONG_CLAUSE && (word & 0x70) === 0) close();
  });
  close();
  return numbers;
}

/** Flat, because a typed array crosses between threads far faster than objects do. */
export function packClauses(clauses: Clause[]): Uint32Array {
  const distinct = new Map<number, Clause>();
  for (const clause of clauses) if (!distinct.has(clause.hash)) distinct.set(clause.hash, clause);
  const kept = [...distinct.values()];
  if (kept.length > MOST_CLAUSES) kept.sort((a, b) => a.hash - b.hash).length = MOST_CLAUSES;
  const packed = new Uint32Array(kept.length * FIELDS);
  kept.forEach(({ hash, echoless, words, role, block }, index) => {
    packed[index * FIELDS] = hash;
    packed[index * FIELDS + 1] = echoless;
    packed[index * FIELDS + 2] = (block << 11) | (role << 8) | words;
  });
  return packed;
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
