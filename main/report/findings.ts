import { setImmediate as breathe } from 'node:timers/promises';
import { LARGE_PAGE_BYTES, SLOW_PAGE_MS, type Finding, type FindingKind } from '../../shared/report.ts';
import type { Facts } from '../../shared/text/phrases.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import type { ArchiveViews, AuditedUrl, Selection } from '../store/archive-views.ts';
import { rowsOf } from '../store/paging.ts';
import { Groups } from './groups.ts';
import { onlyListings, relatedHolders, unrelated } from './holders.ts';

const URLS_PER_READ = 1000;
/** Each such read sorts all titles anew. */
const TITLED_PER_READ = 20_000;
/** Sites answer so to robots that they do not want, while the link works for people. */
const UNWELCOME = [401, 403, 429, 451, 999];
const ROBOTS_REASONS: unknown[] = ['robots-disallowed', 'robots-forbidden', 'noindex', 'nofollow'];
const NOT_ASKED: unknown[] = [...ROBOTS_REASONS, 'robots-unavailable', 'private-address', 'url-too-long'];

export function auditedUrls(views: ArchiveViews, selection: Selection): AsyncGenerator<AuditedUrl> {
  const limit = selection === 'same-title' ? TITLED_PER_READ : URLS_PER_READ;
  // A search must not wait for a whole pass.
  return rowsOf((after) => breathe().then(() => views.auditedUrls(selection, after, limit)));
}

function isPage({ state, reason }: AuditedUrl): boolean {
  return state === 'indexed' || state === 'duplicate' || (state === 'fetched' && reason === 'noindex');
}

function isHtml({ version }: AuditedUrl): boolean {
  return version?.headers.some(([name, value]) => name === 'content-type' && /html/i.test(value)) ?? false;
}

function isPageInPlaceOfAsset(url: AuditedUrl): boolean {
  return url.role === 'asset' && url.state === 'duplicate' && isHtml(url);
}

/** The section for a URL that a link cannot be said to lead to, if it is one. */
function shortfallOf(url: AuditedUrl, policy: Policy): FindingKind | null {
  const { state, reason, status, role } = url;
  // A server that answers every address with a page has no such image.
  if (isPageInPlaceOfAsset(url)) return 'broken-assets';
  if (reason === null || reason === 'out-of-scope') return null;
  if (reason === 'too-large') return role === 'asset' ? 'unchecked-links' : 'large-pages';
  const foreign = policy.isOutside({ key: url.key, href: url.url, role });
  if (state === 'failed' && foreign && UNWELCOME.includes(status ?? 0)) return 'unchecked-links';
  if (state === 'failed' || reason === 'soft-404') return role === 'asset' ? 'broken-assets' : 'broken-links';
  if (!foreign && role !== 'asset' && ROBOTS_REASONS.includes(reason)) return 'robots-excluded';
  // Its host is away, so it was never asked for.
  if (state === 'queued' && status === null) return 'unchecked-links';
  return state === 'skipped' && NOT_ASKED.includes(reason) ? 'unchecked-links' : null;
}

function* ownFaults(url: AuditedUrl): Generator<[FindingKind, Facts]> {
  const { version, change, state, title } = url;
  if (change !== null && change !== 'unchanged') yield ['changes', { change }];
  if (!isPage(url) || !version) return;
  if (version.ms >= SLOW_PAGE_MS) yield ['slow-pages', { ms: version.ms }];
  if (!isHtml(url)) return;
  if (version.bytes >= LARGE_PAGE_BYTES) yield ['large-pages', { bytes: version.bytes }];
  if (state === 'indexed' && !title) yield ['missing-titles', {}];
}

/** Everything that the report lists. The kinds come mixed. */
export async function* findingsOf(views: ArchiveViews, policy: Policy): AsyncGenerator<Finding> {
  async function* selected(selection: Selection): AsyncGenerator<AuditedUrl> {
    for await (const found of auditedUrls(views, selection))
      if (policy.blockedBy({ key: found.key, href: found.url }) === null) yield found;
  }
  const groups = new Groups();
  let hasSitemap = false;
  for await (const found of selected('notable')) {
    const { id, url, status, reason, role } = found;
    const kind = shortfallOf(found, policy);
    const holders = kind && (await relatedHolders(views, id));
    // With no holder, the link has been mended since, or the address was our own guess.
    if (kind && holders && (holders.relatedTotal > 0 || role === 'root'))
      yield { kind, url, status, reason, facts: found.evidence ?? {}, ...holders };
    for (const [own, facts] of ownFaults(found)) yield { kind: own, url, status, reason: null, facts, ...unrelated() };
    if (!isPageInPlaceOfAsset(found)) groups.add(found);
    hasSitemap ||= reason === 'sitemap';
  }
  for await (const found of selected('same-title')) if (isHtml(found)) groups.addTitle(found);
  yield* groups.findings();
  if (!hasSitemap) return;
  for await (const found of selected('unlinked')) {
    const listings = isPage(found) && found.role !== 'root' && (await onlyListings(views, found.id));
    if (listings) yield { kind: 'orphans', url: found.url, status: found.status, reason: null, facts: {}, ...listings };
  }
}
