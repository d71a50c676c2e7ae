import type { VisitRecord } from '../../model/batch.ts';
import type { ClaimedUrl, IndexedPage, OwnState } from '../../model/records.ts';
import type { ReadPage } from '../read-result.ts';
import type { Lookups } from '../storage.ts';
import { nearlySame } from '../traps/features/fingerprints.ts';
import type { BatchDraft, NearCopy } from './draft.ts';

interface Copies {
  /** An indexed page with the same bytes. */
  exactCopyOf: IndexedPage | undefined;
  /** The indexed page that it names as canonical, if that has nearly the same content. */
  canonical: IndexedPage | undefined;
  /** Indexed pages with nearly the same content that name it as canonical. */
  canonicalCopies: IndexedPage[];
}

export function findCopies(url: ClaimedUrl, page: ReadPage, indexedPages: IndexedPage[]): Copies {
  const others = indexedPages.filter(({ id }) => id !== url.id);
  const alike = others.filter(
    ({ similarity }) => similarity !== null && nearlySame(similarity, page.fingerprints.similarity),
  );
  const canonical = alike.find(({ key }) => key === page.canonical?.key);
  const canonicalCopies = canonical ? [] : alike.filter((other) => other.canonical === url.key);
  const exactCopyOf = others.find(
    ({ id, checksum }) => checksum === page.checksum && !canonicalCopies.some((other) => other.id === id),
  );
  return { exactCopyOf, canonical, canonicalCopies };
}

const OUT_OF_INDEX: readonly OwnState[] = ['failed', 'fetched', 'redirected', 'skipped'];

/**
 * The detectors remember where they first saw a text, but not whether that page is in the index and still has it.
 * A near copy whose original is noindex, gone, rewritten or a mere view is indexed itself.
 */
export async function confirmNearCopies(lookups: Lookups, { nearCopies, visits }: BatchDraft): Promise<void> {
  if (nearCopies.length === 0) return;
  const keys = nearCopies.map(({ of }) => of);
  const known = await lookups.known(keys);
  const indexed = await lookups.indexedPages({ checksums: [], keys, canonicals: [] });
  const visitOf = (id: number): VisitRecord | undefined => visits.find((visit) => visit.id === id);

  function hasOriginal({ of, similarity, revisit }: NearCopy): boolean {
    const original = known.get(of);
    if (!original) return false;
    const visit = visitOf(original.id);
    const { state, reason } = visit?.verdict ?? original;
    if (OUT_OF_INDEX.includes(state) || reason === 'view') return false;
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
