import type { Atom, Clause, Query } from '../query/query.ts';
import { Kind, kindAt } from '../analysis/characters.ts';
import type { Lookup } from './lookup.ts';

export const Match = { none: 0, partial: 1, full: 2 } as const;

/** With this many words a query is a question, whose best answer may well lack one. */
export const LONG_QUERY = 3;
/** 로봇공학 nearly matches a page that writes 로봇 공학. */
const NEARLY = 0.6;

/** Whoever types quotes or `title:` means it. */
const isStrict = (clause: Clause): boolean => clause.every((atom) => atom.phrase || atom.titleOnly);

/** How many of an atom's terms make a partial match. */
function enoughOf({ required, parts }: Atom, long: boolean): number {
  if (kindAt(parts[0]?.form ?? '', 0) !== Kind.dense) return required.length;
  return long ? 1 : Math.ceil(NEARLY * required.length);
}

/** What is noted of a page, clause by clause. */
const [HAS_SOME, LACKS_CLAUSE, BARRED, HAS_ATOM] = [1, 2, 4, 8];

/** `lacking` is given with a clause's last atom, for the pages that had none of its atoms whole. */
function markAtom(marks: Uint8Array, counts: Uint8Array, all: number, enough: number, lacking: number): void {
  for (let slot = 0; slot < marks.length; slot++) {
    const count = counts[slot] ?? 0;
    const mark = (marks[slot] ?? 0) | (count >= enough ? HAS_SOME : 0) | (count === all ? HAS_ATOM : 0);
    marks[slot] = lacking === 0 ? mark : mark & HAS_ATOM ? mark & ~HAS_ATOM : mark | lacking;
  }
}

function bar(marks: Uint8Array, counts: Uint8Array, all: number): void {
  for (let slot = 0; slot < marks.length; slot++) if (counts[slot] === all) marks[slot] = BARRED;
}

/** The slots of the pages that match in one way, as far as the index can tell. Phrases are still to be confirmed. */
export type Matches = (match: number) => Int32Array;

export function matchesOf({ clauses, excluded }: Query, { held, size }: Lookup): Matches {
  const marks = new Uint8Array(size).fill(clauses.length === 0 ? HAS_SOME : 0);
  const countsOf = (atom: Atom): Uint8Array => held.get(atom) ?? new Uint8Array(size);
  for (const clause of clauses) {
    const lacking = isStrict(clause) ? BARRED : LACKS_CLAUSE;
    for (const [at, atom] of clause.entries()) {
      const all = atom.required.length;
      const enough = atom.phrase || atom.titleOnly ? all : enoughOf(atom, clauses.length >= LONG_QUERY);
      markAtom(marks, countsOf(atom), all, enough, at === clause.length - 1 ? lacking : 0);
    }
  }
  for (const atom of excluded) if (!atom.phrase) bar(marks, countsOf(atom), atom.required.length);
  return (match) => slotsMarked(marks, match === Match.full ? HAS_SOME : HAS_SOME | LACKS_CLAUSE);
}

let scratch = new Int32Array(0);

function slotsMarked(marks: Uint8Array, mark: number): Int32Array {
  const slots = scratch.length < marks.length ? (scratch = new Int32Array(2 * marks.length)) : scratch;
  let count = 0;
  for (let slot = 0; slot < marks.length; slot++) if (marks[slot] === mark) slots[count++] = slot;
  return slots.slice(0, count);
}

/** Whether a page that the index let through is still a result, given which phrases it truly has. */
export function confirmedMatch(query: Query, has: (atom: Atom) => boolean): number {
  if (query.excluded.some(has)) return Match.none;
  const missed = query.clauses.filter((clause) => !clause.some(has));
  if (missed.length === 0) return Match.full;
  return missed.some(isStrict) || missed.length === query.clauses.length ? Match.none : Match.partial;
}
