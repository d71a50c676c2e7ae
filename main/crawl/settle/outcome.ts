import type { ClaimedUrl } from '../../store/records.ts';
import type { FetchResult } from '../fetch/types.ts';
import type { PageReading, Reading } from '../read/page.ts';
import type { Address } from '../urls/address.ts';
import { toAddress } from '../urls/canonical.ts';

/** A request of the frontier that has ended, and is not settled yet. */
export interface Outcome {
  url: ClaimedUrl;
  /** Counts a host's requests in the order in which they started. */
  order: number;
  /** `aborted` sends the URL back to the queue as if it had never been tried. */
  result: FetchResult;
  reading: Reading | null;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export function pageOf({ reading }: Pick<Outcome, 'reading'>): PageReading | null {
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
