import type { Atom, Clause, Query } from '../query/query.ts';
import { Evidence, type AtomEvidence } from './evidence.ts';
import type { Lookup } from './lookup.ts';
import type { Workspace } from './workspace.ts';

/** Whether a page matches every clause, or only some. */
export type Match = 'full' | 'partial';

/** Whoever types quotes or `title:` means it, so no partial match may lack such a clause. */
const isStrict = (clause: Clause): boolean => clause.every((atom) => atom.phrase || atom.titleOnly);

/** A page's level is 0 while it has nothing of the query. Then it is this, plus the clauses that it has met in a row. */
const HAS_SOME = 1;

/** Raises the pages that have the atom whole, and have met all clauses so far. */
function raise(levels: Uint8Array, evidence: AtomEvidence, clausesSoFar: number): void {
  const { slots } = evidence;
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at] ?? 0;
    const level = levels[slot] || HAS_SOME;
    const rises = level === HAS_SOME + clausesSoFar && evidence.on(slot) & (Evidence.all | Evidence.unsure);
    levels[slot] = rises ? level + 1 : level;
  }
}

function slotsBetween(workspace: Workspace, levels: Uint8Array, lowest: number, highest: number): Int32Array {
  const slots = workspace.array(Int32Array, levels.length);
  let count = 0;
  for (let slot = 0; slot < levels.length; slot++) {
    const level = levels[slot] ?? 0;
    if (level >= lowest && level <= highest) slots[count++] = slot;
  }
  return slots.subarray(0, count);
}

/** Boolean retrieval: the slots of the full or the partial matches. What is unsure is still to be confirmed. */
export function matchesOf(
  { clauses, excluded }: Query,
  { evidence, size, workspace }: Pick<Lookup, 'evidence' | 'size' | 'workspace'>,
): (match: Match) => Int32Array {
  const levels = workspace.array(Uint8Array, size).fill(clauses.length === 0 ? HAS_SOME : 0);
  const on = (atoms: Atom[]): AtomEvidence[] => atoms.flatMap((atom) => evidence.get(atom) ?? []);
  // The strict clauses come first, so that a level also tells whether a page has them all.
  const strict = clauses.filter(isStrict);
  [...strict, ...clauses.filter((clause) => !isStrict(clause))].forEach((clause, at) => {
    for (const each of on(clause)) raise(levels, each, at);
  });
  for (const each of on(excluded)) {
    for (const slot of each.slots) if ((each.on(slot) & ~Evidence.some) === Evidence.all) levels[slot] = 0;
  }
  const full = HAS_SOME + clauses.length;
  return (match) =>
    match === 'full'
      ? slotsBetween(workspace, levels, full, full)
      : slotsBetween(workspace, levels, HAS_SOME + strict.length, full - 1);
}

/** How a page that the index let through matches, if at all, given which atoms it truly has, or has some of. */
export function confirmedMatch(
  query: Query,
  has: (atom: Atom) => boolean,
  hasSome: (atom: Atom) => boolean,
): Match | undefined {
  if (query.excluded.some(has)) return undefined;
  const missed = query.clauses.filter((clause) => !clause.some(has));
  if (missed.length === 0) return 'full';
  const hasAny = missed.length < query.clauses.length || missed.flat().some(hasSome);
  return hasAny && !missed.some(isStrict) ? 'partial' : undefined;
}
