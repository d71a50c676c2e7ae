import type { Facts } from '../../shared/codes/phrases.ts';
import type { FindingKind } from '../../shared/report.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import { found, type Found } from './found.ts';
import { holdersOf } from './referrers.ts';
import type { ReportSource } from './source.ts';
import type { Selected } from './storage.ts';

type Shortfall = Selected<'shortfalls'>;

/** Sites answer so to robots that they do not want, while the link works for people. */
const UNWELCOME = [401, 403, 429, 451, 999];
const ROBOTS_REASONS: unknown[] = ['robots-disallowed', 'robots-forbidden', 'noindex', 'nofollow'];
const NOT_ASKED: unknown[] = [...ROBOTS_REASONS, 'robots-unavailable', 'private-address', 'url-too-long'];

function kindOf({ key, url, state, reason, status, role }: Shortfall, policy: Policy): FindingKind | null {
  // A server that answers every address with a page has no such image.
  if (state === 'duplicate') return 'broken-assets';
  if (reason === 'too-large') return role === 'asset' ? 'unchecked-links' : 'large-pages';
  const isForeign = (): boolean => policy.isOutside({ key, href: url, role });
  if (state === 'failed' && UNWELCOME.includes(status ?? 0) && isForeign()) return 'unchecked-links';
  if (state === 'failed' || reason === 'soft-404') return role === 'asset' ? 'broken-assets' : 'broken-links';
  if (role !== 'asset' && ROBOTS_REASONS.includes(reason) && !isForeign()) return 'robots-excluded';
  // Its host is away, so it was never asked for.
  if (state === 'queued' && status === null) return 'unchecked-links';
  return state === 'skipped' && NOT_ASKED.includes(reason) ? 'unchecked-links' : null;
}

/** The findings for URLs that a link cannot be said to lead to. */
export async function shortfallsAmong({ views, policy }: ReportSource, urls: Shortfall[]): Promise<Found[]> {
  const findings: Found[] = [];
  for (const url of urls) {
    const kind = kindOf(url, policy);
    if (!kind) continue;
    const holders: Found['relate'] = (limit) => holdersOf(views, url.id, limit);
    // With no holder, the link has been mended since, or the address was our own guess.
    if (url.linked || url.role === 'root' || (await holders(0)).relatedTotal > 0)
      findings.push(found(kind, url, JSON.parse(url.evidence ?? '{}') as Facts, holders));
  }
  return findings;
}
