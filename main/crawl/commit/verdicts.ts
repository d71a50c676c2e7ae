import type { Facts } from '../../../shared/codes/phrases.ts';
import type { Content, FetchRecord } from '../../model/batch.ts';
import type { PageLink } from '../../model/link.ts';
import type { Verdict } from '../../model/records.ts';
import { signatureOf } from '../../page/documents/signature.ts';
import { givenFileName } from '../../page/file-name.ts';
import { mayBeDocument } from '../../page/formats/hints.ts';
import type { Address } from '../../url/address.ts';
import { checksumOf, compress } from '../../util/compression.ts';
import { headerValue } from '../../util/headers.ts';
import { FORMATS_VERSION, isUnreadFile } from '../assets/unread-files.ts';
import type { FetchResponse } from '../fetch/types.ts';
import type { ReadPage, ReadResult } from '../read-result.ts';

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

/** A quick recrawl can tell from such an index which of its sitemaps to read. */
const isDatedIndex = (links: PageLink[]): boolean =>
  links.length > 0 && links.every(({ sitemap, modifiedAt }) => sitemap && modifiedAt !== undefined);

/** For a 2xx answer that is no page. `saves`: the crawl is meant to keep files, as it has a ZIP of photos that it opened. */
export function fileVerdict(response: FetchResponse, parsed: ReadResult | null, saves = false): Verdict {
  const { headers, body, file, falseImage, exceedsBytes: maxBytes } = response;
  if (maxBytes !== undefined) return { state: 'fetched', reason: 'too-large', evidence: { maxBytes } };
  if (parsed?.kind === 'stylesheet')
    return { state: 'fetched', reason: 'stylesheet', evidence: { urls: parsed.assets?.length ?? 0 } };
  if (parsed?.kind === 'sitemap')
    return {
      state: 'fetched',
      reason: 'sitemap',
      evidence: { urls: parsed.links.length, ...parsed.cut, ...(isDatedIndex(parsed.links) && { dated: true }) },
    };
  if (parsed?.kind === 'unreadable') return { state: 'fetched', reason: parsed.reason, evidence: parsed.evidence };
  const type = headerValue(headers, 'content-type')?.split(';', 1)[0];
  return {
    state: 'fetched',
    reason: file || parsed?.kind === 'script' || (saves && body && signatureOf(body)) ? 'saved' : 'not-text',
    evidence: { type: type?.slice(0, 100) || 'unknown', ...(falseImage && { falseImage }) },
  };
}

/** Adds the name that the server gives a file, and, if it was downloaded in vain, which table of formats was tried. */
export function withFileEvidence(verdict: Verdict, { href }: Address, { headers, body, file }: FetchResponse): Verdict {
  const evidence = { ...verdict.evidence };
  const name = givenFileName(headers);
  if (name) evidence.fileName = name;
  const wasTried = (body ?? file) && isUnreadFile(verdict) && mayBeDocument(new URL(href).pathname, headers);
  if (wasTried) evidence.formats = FORMATS_VERSION;
  return name || wasTried ? { ...verdict, evidence } : verdict;
}

/** Adds how a page was read, which a revisit must know and `why` can show. */
export function withParseEvidence(
  verdict: Verdict,
  { assets, needsScript, rendering, signals, cut, file }: ReadPage,
): Verdict {
  const evidence: Facts = { ...verdict.evidence, ...cut, ...signals };
  if (file?.isAttachment && file.name) evidence.fileName = file.name;
  if (file?.isAttachment || file?.type === 'pdf') evidence.fileType = file.type;
  if (assets) evidence.assets = assets.length;
  if (rendering?.kind === 'rendered') evidence.rendered = true;
  else if (needsScript) evidence.needsScript = true;
  if (rendering?.kind === 'rendered' && rendering.refused !== null) evidence.refused = rendering.refused;
  if (rendering?.kind === 'failed') evidence.notRendered = rendering.reason;
  return Object.keys(evidence).length > 0 ? { ...verdict, evidence } : verdict;
}

export function fetchRecord(
  { startedAt, responseMs, status, requestHeaders, headers, body, file }: FetchResponse,
  parsed: ReadResult | null,
): FetchRecord {
  const dom = parsed?.kind === 'page' && parsed.rendering?.kind === 'rendered' ? parsed : null;
  const mayKeep = !parsed?.directives.noarchive;
  const kept = (dom ? null : parsed) ?? (body?.length ? { checksum: checksumOf(body), packed: compress(body) } : null);
  return {
    at: startedAt,
    ms: responseMs,
    status,
    bytes: file?.bytes ?? body?.length ?? 0,
    requestHeaders,
    responseHeaders: headers,
    body: file?.body ?? (kept && mayKeep ? { checksum: kept.checksum, packed: kept.packed } : null),
    dom: dom && mayKeep ? { checksum: dom.checksum, packed: dom.packed } : undefined,
    summary: parsed?.kind === 'page' ? parsed.summary : undefined,
  };
}
