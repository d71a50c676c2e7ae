import type { Content, FetchRecord } from '../../store/batch.ts';
import type { Verdict } from '../../store/records.ts';
import type { FetchResponse } from '../fetch/types.ts';
import { checksumOf, pack } from '../read/packing.ts';
import type { Reading } from '../read/page.ts';
import type { Address } from '../urls/address.ts';

export const noContent: Content = {
  title: null,
  checksum: null,
  gist: null,
  similarity: null,
  canonical: null,
  copyOf: null,
  target: null,
  links: [],
  entry: null,
};

export function statusVerdict(status: number): Verdict {
  if (status === 404 || status === 410) return { state: 'failed', reason: status === 404 ? 'not-found' : 'gone' };
  return { state: 'failed', reason: 'http-error', evidence: { status } };
}

export function redirectVerdict({ status, location, setCookie }: FetchResponse, target: Address | null): Verdict {
  if (!target) return { state: 'failed', reason: 'bad-redirect', evidence: { to: (location ?? '').slice(0, 500) } };
  const reason = status === 301 || status === 308 ? 'permanent-redirect' : 'temporary-redirect';
  return { state: 'redirected', reason, evidence: setCookie ? { to: target.href, setCookie } : { to: target.href } };
}

/** For a 2xx answer that is no page. */
export function fileVerdict({ headers }: FetchResponse, reading: Reading | null): Verdict {
  if (reading?.kind === 'sitemap')
    return { state: 'fetched', reason: 'sitemap', evidence: { urls: reading.links.length } };
  if (reading?.kind === 'unreadable')
    return { state: 'fetched', reason: 'unreadable', evidence: { detail: reading.detail } };
  const type = headers.find(([name]) => name === 'content-type')?.[1].split(';', 1)[0];
  return { state: 'fetched', reason: 'not-text', evidence: { type: type?.slice(0, 100) || 'unknown' } };
}

export function fetchRecord(
  { startedAt, responseMs, status, requestHeaders, headers, body }: FetchResponse,
  reading: Reading | null,
): FetchRecord {
  const kept = reading ?? (body?.length ? { checksum: checksumOf(body), packed: pack(body) } : null);
  return {
    at: startedAt,
    ms: responseMs,
    status,
    bytes: body?.length ?? 0,
    requestHeaders,
    responseHeaders: headers,
    body: kept && !reading?.directives.noarchive ? { checksum: kept.checksum, packed: kept.packed } : null,
  };
}
