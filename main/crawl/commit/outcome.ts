import type { ClaimedUrl } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { toAddress } from '../../url/canonical.ts';
import type { FetchResult } from '../fetch/types.ts';
import type { ReadPage, ReadResult } from '../read-result.ts';

/** A request of the frontier that has ended, and is not settled yet. */
export interface Outcome {
  url: ClaimedUrl;
  /** Counts a host's requests in the order in which they started. */
  order: number;
  /** `aborted` sends the URL back to the queue as if it had never been tried. */
  result: FetchResult;
  reading: ReadResult | null;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export function pageOf({ reading }: Pick<Outcome, 'reading'>): ReadPage | null {
  return reading?.kind === 'page' ? reading : null;
}

export function isRedirect(result: FetchResult): boolean {
  return result.kind === 'response' && REDIRECTS.has(result.status);
}

export function redirectTarget(from: Address, result: FetchResult): Address | null {
  return result.kind === 'response' && isRedirect(result) && result.location !== null
    ? toAddress(result.location, from.href)
    : null;
}
