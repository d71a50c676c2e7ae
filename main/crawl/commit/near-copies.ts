import type { Content, VisitRecord } from '../../model/batch.ts';
import type { OwnState, Verdict } from '../../model/records.ts';
import type { Lookups } from '../storage.ts';
import { nearlySame } from '../traps/features/fingerprints.ts';
import type { Draft } from './draft.ts';

/** A page that the detectors take for a near copy of the page with the key `of`. */
export interface NearCopy {
  id: number;
  of: string;
  similarity: string;
  revisit: boolean;
  /** What is stored if it is none after all. */
  otherwise: { verdict: Verdict; entry: Content['entry'] };
}

const OUT_OF_INDEX: readonly OwnState[] = ['failed', 'fetched', 'redirected', 'skipped'];

/**
 * The detectors remember where they first saw a text, but not whether that page is in the index and still has it.
 * A page whose original is noindex, gone or rewritten must stand for itself.
 */
export async function confirmNearCopies(lookups: Lookups, { nearCopies, visits }: Draft): Promise<void> {
  if (nearCopies.length === 0) return;
  const keys = nearCopies.map(({ of }) => of);
  const known = await lookups.known(keys);
  const indexed = await lookups.indexedPages({ checksums: [], keys, canonicals: [] });
  const visitOf = (id: number): VisitRecord | undefined => visits.find((visit) => visit.id === id);

  function hasOriginal({ of, similarity, revisit }: NearCopy): boolean {
    const original = known.get(of);
    if (!original) return false;
    const visit = visitOf(original.id);
    if (OUT_OF_INDEX.includes(visit?.verdict.state ?? original.state)) return false;
    const latest = visit?.content?.similarity ?? indexed.find(({ key }) => key === of)?.similarity;
    return !revisit || !latest || nearlySame(latest, similarity);
  }

  for (const { id, otherwise } of nearCopies.filter((copy) => !hasOriginal(copy))) {
    const visit = visitOf(id);
    if (!visit?.content) continue;
    visit.verdict = otherwise.verdict;
    visit.content = { ...visit.content, copyOf: null, entry: otherwise.entry };
  }
}
