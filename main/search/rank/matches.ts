import type { Atom, Clause, Query } from '../query/query.ts';
import { Evidence } from './evidence.ts';
import type { Lookup } from './lookup.ts';

/** Whether a page matches every clause, or only some. */
export type Match = 'full' | 'partial';

/** Whoever types quotes or `title:` means it, so no partial match may lack such a clause. */
const isStrict = (clause: Clause): boolean => clause.every((atom) => atom.phrase || atom.titleOnly);

/** A page's flags. HAS_ATOM lasts only until the end of the clause at hand. */
const [HAS_SOME, LACKS_CLAUSE, EXCLUDED, HAS_ATOM] = [1, 2, 4, 8];

/** `ifLacking` comes with a clause's last atom. It is the flag for pages that had none of its atoms whole. */
function flagAtom(flags: Uint8Array, evidence: Uint8Array, ifLacking: number): void {
  for (let slot = 0; slot < flags.length; slot++) {
    const bits = evidence[slot] ?? 0;
    const flag = (flags[slot] ?? 0) | (bits ? HAS_SOME : 0) | (bits & (Evidence.all | Evidence.unsure) ? HAS_ATOM : 0);
    flags[slot] = ifLacking === 0 ? flag : flag & HAS_ATOM ? flag & ~HAS_ATOM : flag | ifLacking;
  }
}

function flagExcluded(flags: Uint8Array, evidence: Uint8Array): void {
  for (let slot = 0; slot < flags.length; slot++) {
    if (((evidence[slot] ?? 0) & ~Evidence.some) === Evidence.all) flags[slot] = EXCLUDED;
  }
}

let scratch = new Int32Array(0);

function slotsFlagged(flags: Uint8Array, wanted: number): Int32Array {
  const slots = scratch.length < flags.length ? (scratch = new Int32Array(2 * flags.length)) : scratch;
  let count = 0;
  for (let slot = 0; slot < flags.length; slot++) if (flags[slot] === wanted) slots[count++] = slot;
  return slots.slice(0, count);
}

/** Boolean retrieval: the slots of the full or the partial matches. What is unsure is still to be confirmed. */
export function matchesOf({ clauses, excluded }: Query, { evidence, size }: Lookup): (match: Match) => Int32Array {
  const flags = new Uint8Array(size).fill(clauses.length === 0 ? HAS_SOME : 0);
  const on = (atom: Atom): Uint8Array => evidence.get(atom) ?? new Uint8Array(size);
  for (const clause of clauses) {
    const ifLacking = isStrict(clause) ? EXCLUDED : LACKS_CLAUSE;
    for (const [at, atom] of clause.entries()) {
      flagAtom(flags, on(atom), at === clause.length - 1 ? ifLacking : 0);
    }
  }
  for (const atom of excluded) flagExcluded(flags, on(atom));
  return (match) => slotsFlagged(flags, match === 'full' ? HAS_SOME : HAS_SOME | LACKS_CLAUSE);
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
