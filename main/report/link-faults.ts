import type { Facts } from '../../shared/codes/phrases.ts';
import { isUnreadReason } from '../../shared/codes/reasons.ts';
import type { FindingKind } from '../../shared/report.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import { lazyFinding, type LazyFinding } from './lazy-finding.ts';
import { referrersOf } from './referrers.ts';
import type { ReportSource } from './source.ts';
import type { Selected } from './storage.ts';

type SuspectUrl = Selected<'shortfalls'>;

/** What sites answer to robots that they do not want, while the link works for people. */
const BOT_REFUSAL_STATUSES = [401, 403, 429, 451, 999];
const ROBOTS_REASONS: unknown[] = ['robots-disallowed', 'robots-forbidden', 'noindex', 'nofollow'];
const NOT_REQUESTED: unknown[] = [...ROBOTS_REASONS, 'robots-unavailable', 'private-address', 'url-too-long'];

function kindOf({ key, url, state, reason, status, role }: SuspectUrl, policy: Policy): FindingKind | null {
  // An image that is a copy of a page: the server answers every address with that page, and has no such image.
  if (state === 'duplicate') return 'broken-assets';
  if (reason === 'no-text' || isUnreadReason(reason)) return 'no-text';
  // A link to a large archive is no fault of the site. It is named among what the crawl missed.
  if (reason === 'too-large' && state === 'fetched') return null;
  if (reason === 'too-large') return role === 'asset' ? 'unchecked-links' : 'large-pages';
  const isExternal = (): boolean => policy.isOutside({ key, href: url, role });
  if (state === 'failed' && BOT_REFUSAL_STATUSES.includes(status ?? 0) && isExternal()) return 'unchecked-links';
  if (state === 'failed' || reason === 'soft-404') return role === 'asset' ? 'broken-assets' : 'broken-links';
  if (role !== 'asset' && ROBOTS_REASONS.includes(reason) && !isExternal()) return 'robots-excluded';
  // Its host is unreachable, so it was never requested.
  if (state === 'queued' && status === null) return 'unchecked-links';
  return state === 'skipped' && NOT_REQUESTED.includes(reason) ? 'unchecked-links' : null;
}

/** The findings for URLs that failed, were kept out, or could not be checked or read. */
export async function linkFaultsAmong({ views, policy }: ReportSource, urls: SuspectUrl[]): Promise<LazyFinding[]> {
  const findings: LazyFinding[] = [];
  for (const url of urls) {
    const kind = kindOf(url, policy);
    if (!kind) continue;
    const referrers: LazyFinding['loadRelated'] = (limit) => referrersOf(views, url.id, limit);
    // With no referrer, the link has been mended since, or the address was our own guess, such as /sitemap.xml.
    if (url.linked || url.role === 'root' || (await referrers(0)).relatedTotal > 0)
      findings.push(lazyFinding(kind, url, JSON.parse(url.evidence ?? '{}') as Facts, referrers));
  }
  return findings;
}
