import type { Verdict } from '../model/records.ts';
import type { Address } from '../url/address.ts';

/** Why the detectors would keep a page out of the index. `of` is the key of the page that it resembles. */
export type Exclusion = { reason: 'near-copy' | 'view'; of: string } | { reason: 'soft-404' | 'empty-page' };

/** What is known of a fetched page. What is left out does not apply. */
export interface IndexFacts {
  noindex?: boolean;
  /** A document such as a scan. It can still be found by its title, its address and the links to it. */
  hasNoText?: boolean;
  exclusion?: Exclusion | null;
  /** It is a root, or the operator allowed it, so the detectors' exclusion does not count. */
  exempt?: boolean;
  /** An indexed page with the same bytes. */
  exactCopyOf?: Address;
  /** The indexed page that it names as canonical, if that has nearly the same content. */
  canonical?: Address;
  /** Pages with nearly the same content name it as canonical, so it is their original and not their copy. */
  isCanonicalOfOthers?: boolean;
}

export interface IndexDecision {
  verdict: Verdict;
  /** The key of its original, if it is a copy. */
  copyOf?: string;
}

function copy(reason: 'exact-copy' | 'near-copy' | 'view' | 'canonical-copy', { key, href }: Address): IndexDecision {
  return { verdict: { state: 'duplicate', reason, evidence: { of: href } }, copyOf: key };
}

/** Is this page indexed, and as what? This is the one place that says so. */
export function decideIndexing(page: IndexFacts): IndexDecision {
  const exclusion = page.exempt || page.hasNoText ? null : page.exclusion;
  if (page.noindex) return { verdict: { state: 'fetched', reason: 'noindex' } };
  if (exclusion && !('of' in exclusion)) return { verdict: { state: 'fetched', reason: exclusion.reason } };
  if (page.exactCopyOf) return copy('exact-copy', page.exactCopyOf);
  if (page.canonical) return copy('canonical-copy', page.canonical);
  if (exclusion && !page.isCanonicalOfOthers) return copy(exclusion.reason, { key: exclusion.of, href: exclusion.of });
  return { verdict: page.hasNoText ? { state: 'indexed', reason: 'no-text' } : { state: 'indexed' } };
}

/** The exclusion behind a stored verdict, for a page that the detectors do not see again. */
export function exclusionIn({ reason, evidence }: Pick<Verdict, 'reason' | 'evidence'>): Exclusion | null {
  if (reason === 'soft-404' || reason === 'empty-page') return { reason };
  return reason === 'near-copy' || reason === 'view' ? { reason, of: String(evidence?.of) } : null;
}
