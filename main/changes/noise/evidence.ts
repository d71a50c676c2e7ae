import type { NoiseEvidence } from '../../model/changes.ts';
import type { LinePair } from '../diff/line-diff.ts';
import { editsOf } from '../diff/edits.ts';
import { provenSlots, type Slot } from './slots.ts';

/** Evidence lapses, since a site may have been edited just between our two fetches, and templates change. */
export const MAX_EVIDENCE_RECRAWLS = 7;
const MIN_WITNESSES = 2;
/** Of one page. A list of a thousand rows proves no more than its first few do. */
const MAX_WITNESSES_PER_SLOT = 3;
const MAX_SLOTS_PER_PAGE = 500;

type Page = { recrawl: number; urlId: number; key: string };

/** What the difference between two fetches of a page in one visit proves. */
export function evidenceIn(pairs: LinePair[], { recrawl, urlId, key }: Page): NoiseEvidence[] {
  const witnesses = new Map<number, Set<number>>();
  for (const { id, witness } of pairs.flatMap((pair) =>
    editsOf(pair).flatMap((edit) => provenSlots(edit, pair, key)),
  )) {
    const known = witnesses.get(id) ?? new Set();
    if (known.size < MAX_WITNESSES_PER_SLOT) witnesses.set(id, known.add(witness));
  }
  const slots = [...witnesses].slice(0, MAX_SLOTS_PER_PAGE);
  return slots.flatMap(([slot, own]) => Array.from(own, (witness) => ({ recrawl, urlId, slot, witness })));
}

/** What is known to change by itself, for one recrawl. One page's evidence holds for that page, two pages' for all. */
export class Noise {
  private readonly witnesses = new Map<number, Set<number>>();
  private readonly own = new Set<string>();

  constructor(
    private readonly recrawl: number,
    evidence: NoiseEvidence[],
  ) {
    this.learn(evidence);
  }

  learn(evidence: NoiseEvidence[]): void {
    for (const { recrawl, urlId, slot, witness } of evidence) {
      this.witness({ id: slot, witness });
      if (recrawl === this.recrawl) this.own.add(`${urlId} ${slot}`);
    }
  }

  witness({ id, witness }: Slot): void {
    this.witnesses.set(id, (this.witnesses.get(id) ?? new Set<number>()).add(witness));
  }

  explains({ id, isLoose }: Slot, urlId: number): boolean {
    return (this.witnesses.get(id)?.size ?? 0) >= MIN_WITNESSES || (!isLoose && this.own.has(`${urlId} ${id}`));
  }

  /** Differs whenever `explains` may. */
  get summary(): string {
    const confirmed = [...this.witnesses].filter(([, { size }]) => size >= MIN_WITNESSES).map(([id]) => id);
    return `${this.own.size} ${confirmed.sort().join()}`;
  }
}
