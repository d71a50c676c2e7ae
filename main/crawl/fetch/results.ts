import type { Address } from '../../url/address.ts';
import { toAddress } from '../../url/canonical.ts';
import type { FetchRequest, FetchResponse, FetchResult } from './types.ts';

/** The part of a request that its caller chooses. The downloader adds the rest. */
export type RequestDetails = Omit<FetchRequest, 'url' | 'signal' | 'onSent' | 'onBytes'>;

export const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export function isSuccess(result: FetchResult): result is FetchResponse {
  return result.kind === 'response' && result.status >= 200 && result.status < 300;
}

/** Whether another try may go better, as after a 503 or a reset connection. */
export function isTransient(result: FetchResult): boolean {
  if (result.kind === 'response') return result.status >= 500 || result.status === 429 || result.status === 408;
  return result.kind === 'failure' && result.transient;
}

export function isRedirect(result: FetchResult): boolean {
  return result.kind === 'response' && REDIRECT_STATUSES.has(result.status);
}

export function redirectTarget(from: Address, result: FetchResult): Address | null {
  return result.kind === 'response' && isRedirect(result) && result.location !== null
    ? toAddress(result.location, from.href)
    : null;
}
