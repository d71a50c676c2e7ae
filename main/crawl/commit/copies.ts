import type { ClaimedUrl, IndexedPage, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import type { ReadPage } from '../read-result.ts';
import { nearlySame } from '../traps/features/fingerprints.ts';
import type { Assessment } from '../traps/model/boundary.ts';

/** How a page stands to the pages in the index. */
export interface Kinship {
  /** An indexed page with the same bytes. */
  twin: IndexedPage | undefined;
  /** The indexed page that it names as canonical, if that has nearly the same content. */
  canonical: IndexedPage | undefined;
  /** Indexed pages with nearly the same content that name it as canonical. */
  dependants: IndexedPage[];
}

export function kinshipOf(url: ClaimedUrl, page: ReadPage, relatives: IndexedPage[]): Kinship {
  const others = relatives.filter(({ id }) => id !== url.id);
  const alike = others.filter(
    ({ similarity }) => similarity !== null && nearlySame(similarity, page.fingerprints.similarity),
  );
  const canonical = alike.find(({ key }) => key === page.canonical?.key);
  const dependants = canonical ? [] : alike.filter((other) => other.canonical === url.key);
  const twin = others.find(
    ({ id, checksum }) => checksum === page.checksum && !dependants.some((other) => other.id === id),
  );
  return { twin, canonical, dependants };
}

export function copyVerdict(
  reason: 'exact-copy' | 'near-copy' | 'canonical-copy',
  { href }: Pick<Address, 'href'>,
): Verdict {
  return { state: 'duplicate', reason, evidence: { of: href } };
}

/** Whether a page goes into the index, and if it is a copy, the key of its original. */
export function judgePage(
  page: ReadPage,
  { twin, canonical, dependants }: Kinship,
  exclude: Assessment['exclude'],
): { verdict: Verdict; copyOf: string | null } {
  if (page.directives.noindex) return { verdict: { state: 'fetched', reason: 'noindex' }, copyOf: null };
  if (exclude?.reason === 'soft-404') return { verdict: { state: 'fetched', reason: 'soft-404' }, copyOf: null };
  if (twin) return { verdict: copyVerdict('exact-copy', twin), copyOf: twin.key };
  if (canonical) return { verdict: copyVerdict('canonical-copy', canonical), copyOf: canonical.key };
  if (exclude && dependants.length === 0)
    return { verdict: copyVerdict('near-copy', { href: exclude.of }), copyOf: exclude.of };
  return { verdict: { state: 'indexed' }, copyOf: null };
}
