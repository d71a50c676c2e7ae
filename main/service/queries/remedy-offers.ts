import type { Remedy } from '../../../shared/remedies.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import type { Why } from '../../../shared/urls.ts';
import { compileMatcher } from '../../crawl/rules/rule.ts';
import { withSpellings } from '../../crawl/rules/spelling.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { CrawlView } from './readers.ts';

/** The crawl would never ask for a URL with one of these reasons by itself, though its state does not say so. */
const LEFT_OUT = new Set<string | null>([
  ...['max-depth', 'max-pages', 'max-pages-per-host'],
  ...['near-copy', 'view', 'soft-404', 'empty-page', 'checked'],
]);

function matching(rules: Pick<SavedRule, 'rule'>[], address: Address): string[] {
  const spelled = withSpellings(address);
  return [...new Set(rules.map(({ rule }) => rule))].filter((rule) => compileMatcher(rule).test(spelled));
}

/** The trap's own pattern, so that its card shows the ruling. The URL's pattern may be another, and far wider. */
async function allowTrap({ views }: CrawlView, address: Address): Promise<Remedy[]> {
  const traps = (await views.detections()).filter(({ standing }) => standing !== 'released');
  const patterns = matching(
    traps.filter(({ pattern }) => pattern !== '').map(({ pattern }) => ({ rule: pattern })),
    address,
  );
  const narrowest = patterns.toSorted((one, other) => other.length - one.length)[0];
  return narrowest === undefined ? [] : [{ kind: 'allow-trap', subjects: [narrowest] }];
}

/** What would get a missing page crawled, the narrowest first. */
export async function remediesFor(crawl: CrawlView, address: Address, why: Why): Promise<Remedy[]> {
  const { config, sharedBlacklist } = crawl.policy;
  const { state, reason } = why.revisit ?? why;
  const forUrl = (kind: Remedy['kind']): Remedy => ({ kind, subjects: [why.url] });
  const ignoreRobots: Remedy = { kind: 'ignore-robots', subjects: [hostnameOf(address.key)] };
  const fetchPage = forUrl('fetch-page');

  if (state === 'blocked')
    return [{ kind: 'unblock', subjects: matching([...config.blacklist, ...sharedBlacklist], address) }];
  if (reason === 'robots-disallowed' || reason === 'noindex') return [ignoreRobots];
  if (reason === 'robots-forbidden') return why.seen ? [forUrl('retry'), ignoreRobots] : [ignoreRobots];
  // The first needs an address to be allowed in the settings, and the second only time.
  if (reason === 'private-address' || reason === 'asked-to-wait') return [];
  if (reason === 'held-by-operator') return [fetchPage, { kind: 'release', subjects: matching(config.held, address) }];
  if (reason === 'out-of-scope') return [fetchPage, forUrl('add-root')];
  if (state === 'held') return [fetchPage, ...(await allowTrap(crawl, address))];
  if (state === 'skipped' || LEFT_OUT.has(reason)) return [fetchPage];
  return state === 'failed' || (state === 'queued' && reason !== null) ? [forUrl('retry')] : [];
}
