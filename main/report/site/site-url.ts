import type { Facts } from '../../../shared/codes/phrases.ts';
import type { HeaderList, UrlRow } from '../../../shared/urls.ts';
import type { Role } from '../../model/records.ts';
import { contentTypeOf, isOtherKnownType, mediaTypeOf } from '../../page/sniff.ts';
import { headerValue } from '../../util/headers.ts';
import { longHash, type PageFacts } from '../pages/facts.ts';
import { HEADERS_READ } from '../pages/read-facts.ts';
import type { AuditedUrl, Selected, StoredVersion } from '../storage.ts';

export interface Outcome extends Pick<UrlRow, 'state' | 'reason' | 'status'> {
  evidence: Facts;
}

/** What the report keeps of an answer. */
export interface Version extends Omit<StoredVersion, 'headers'> {
  type: string;
  /** Its Content-Length is 0. */
  isEmpty: boolean;
  /** It redirects to a fragment, which replaces that of the link. */
  setsFragment: boolean;
  /** Names all that its facts are read from. Null where it has no body that could be HTML. */
  factsKey: number | null;
}

export interface SiteUrl extends AuditedUrl, Outcome {
  role: Role;
  title: string | null;
  /** The key that it names, unless that is its own. */
  canonical: string | null;
  copyOf: number | null;
  /** Of a redirect or a refresh. */
  target: number | null;
  fetchedAt: number | null;
  /** What became of fetching it again, where that failed and its capture is kept. */
  failure: Outcome | null;
  version: Version | null;
  facts: PageFacts | null;
}

const NO_EVIDENCE: Facts = {};

export const evidenceIn = (json: string | null): Facts => (json ? (JSON.parse(json) as Facts) : NO_EVIDENCE);

export function failureWith(reason: string | null, json: string | null): Outcome {
  const evidence = evidenceIn(json);
  return { state: 'failed', reason, evidence, status: typeof evidence.status === 'number' ? evidence.status : null };
}

export function toVersion(url: string, { fetchId, at, ms, bytes, body, headers: json }: StoredVersion): Version {
  const headers = JSON.parse(json) as HeaderList;
  const type = mediaTypeOf(contentTypeOf({ headers }));
  const location = headerValue(headers, 'location');
  const mayBeHtml = body !== null && location === undefined && !isOtherKnownType(type) && !/pdf|office/.test(type);
  const read = headers.filter(([name]) => HEADERS_READ.includes(name));
  return {
    fetchId,
    at,
    ms,
    bytes,
    body,
    type,
    isEmpty: headerValue(headers, 'content-length') === '0',
    setsFragment: location?.includes('#') ?? false,
    factsKey: mayBeHtml ? longHash(`${url} ${body} ${read.join()}`) : null,
  };
}

export function toSiteUrl(row: Selected<'decided'>): SiteUrl {
  const { id, key, url, status, state, reason, role, title, canonical, copyOf, target, fetchedAt } = row;
  return {
    ...{
      id,
      key,
      url: url === key ? key : url,
      status,
      state,
      reason,
      role,
      title,
      canonical,
      copyOf,
      target,
      fetchedAt,
    },
    evidence: evidenceIn(row.evidence),
    failure: row.failure === null ? null : failureWith(row.failure, row.failureEvidence),
    version: row.fetchId === null ? null : toVersion(url, row as StoredVersion),
    facts: null,
  };
}

export const isHtml = ({ version }: SiteUrl): boolean => /^(?:text\/html|application\/xhtml)/.test(version?.type ?? '');

/** The crawl gives a feed the same reason. */
export const isSitemap = ({ role, key, reason, version }: SiteUrl): boolean =>
  reason === 'sitemap' &&
  (role === 'sitemap' ||
    /sitemap[^/]*$/i.test(key) ||
    (role === 'root' && !/rss|atom|feed/i.test(`${key} ${version?.type}`)));

/** It answered with a page or a document, and that was read. */
export const wasRead = ({ state, reason }: SiteUrl): boolean =>
  state === 'indexed' || state === 'duplicate' || reason === 'noindex';

/** It leads on at once, by a header or a refresh. */
export const isRedirect = (url: SiteUrl): boolean =>
  url.state === 'redirected' ||
  url.reason === 'redirect-loop' ||
  (url.target !== null && url.state !== 'failed' && url.facts?.refreshesSoon === true);
