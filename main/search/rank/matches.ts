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

/** For each slot, how the page matches as far as the index can tell. Phrases are still to be confirmed. */
export function matchesOf(query: Query, { held, size }: Lookup): Uint8Array {
  const { clauses } = query;
  const whole = new Uint8Array(size);
  const some = new Uint8Array(size);
  const barred = new Uint8Array(size);
  const reached = new Uint8Array(size);
  for (const clause of clauses) {
    reached.fill(Match.none);
    for (const atom of clause) {
      const counts = held.get(atom) ?? [];
      const all = atom.required.length;
      const enough = atom.phrase || atom.titleOnly ? all : enoughOf(atom, clauses.length >= LONG_QUERY);
      for (let slot = 0; slot < size; slot++) {
        const count = counts[slot] ?? 0;
        if (count >= enough && reached[slot] !== Match.full) reached[slot] = count === all ? Match.full : Match.partial;
      }
    }
    const strict = isStrict(clause);
    for (let slot = 0; slot < size; slot++) {
      if (reached[slot] === Match.full) whole[slot] = (whole[slot] ?? 0) + 1;
      else if (strict) barred[slot] = 1;
      if (reached[slot] !== Match.none) some[slot] = 1;
    }
  }
  for (const atom of query.excluded.filter(({ phrase }) => !phrase)) {
    const counts = held.get(atom) ?? [];
    for (let slot = 0; slot < size; slot++) if (counts[slot] === atom.required.length) barred[slot] = 1;
  }
  for (let slot = 0; slot < size; slot++) {
    some[slot] = barred[slot] ? Match.none : whole[slot] === clauses.length ? Match.full : (some[slot] ?? 0);
  }
  return some;
}

/** Whether a page that the index let through is still a result, given which phrases it truly has. */
export function confirmedMatch(query: Query, has: (atom: Atom) => boolean): number {
  if (query.excluded.some(has)) return Match.none;
  const missed = query.clauses.filter((clause) => !clause.some(has));
  if (missed.length === 0) return Match.full;
  return missed.some(isStrict) || missed.length === query.clauses.length ? Match.none : Match.partial;
}
