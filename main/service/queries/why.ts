import type { UrlRow, Why } from '../../../shared/urls.ts';
import { firstRuling } from '../../crawl/admission/rules.ts';
import { storedRobotsCheck } from '../../crawl/robots/stored-robots.ts';
import type { Verdict } from '../../model/records.ts';
import { countSpent } from '../../model/totals.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import { parsePattern } from '../../url/pattern.ts';
import { hasRoute, withRouteOf } from '../../url/routes.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import type { CrawlView } from './readers.ts';

export type Found = { address: Address; row: (UrlRow & { id: number }) | null };

/** An address typed without its scheme is looked for under both. */
export async function findUrl({ views }: CrawlView, text: string): Promise<Found> {
  const typed = parseTypedUrl(text);
  const others = text.includes('://')
    ? []
    : ['http', 'https'].flatMap((scheme) => toAddress(`${scheme}://${text.trim()}`) ?? []);
  const plain = [typed, ...others];
  const routes = hasRoute(text) ? plain.map((address) => withRouteOf(text, address)) : [];
  for (const address of [...routes, ...plain]) {
    const row = await views.url(address.key);
    if (row) return { address, row };
  }
  return { address: typed, row: null };
}

/** The limit or the parked host that keeps a queued URL from being fetched, if there is one. */
async function whyStillQueued(
  { views, policy }: CrawlView,
  key: string,
  depth: number,
): Promise<Pick<Verdict, 'reason' | 'evidence'> | null> {
  const { maxDepth, maxPages, maxPagesPerHost } = policy.settings;
  if (maxDepth !== null && depth > maxDepth) return { reason: 'max-depth', evidence: { maxDepth } };
  if (maxPages !== null && countSpent(await views.totals()) >= maxPages)
    return { reason: 'max-pages', evidence: { maxPages } };
  const host = await views.host(hostnameOf(key));
  if (host && maxPagesPerHost !== null && countSpent(host) >= maxPagesPerHost) {
    return { reason: 'max-pages-per-host', evidence: { maxPages: maxPagesPerHost } };
  }
  if (host?.parking) return { reason: host.parking.reason, evidence: host.parking.evidence };
  return (await views.notes()).outOfTime ? { reason: 'max-minutes', evidence: null } : null;
}

/** The held trap that an address lies in, which is the likely reason why no link to it was met. */
async function enclosingTrap({ views, policy }: CrawlView, address: Address): Promise<Verdict | undefined> {
  if (policy.allowed.firstMatch(address) !== undefined) return undefined;
  const trap = (await views.detections()).find(
    ({ standing, takesRealPages, suggestedRule }) =>
      standing === 'held' && !takesRealPages && parsePattern(suggestedRule)?.matches(address.key),
  );
  return trap && { state: 'held', reason: 'behind-trap', evidence: { pattern: trap.pattern } };
}

/** What the rules would say if a link to it turned up. */
async function predictVerdict({ views, policy }: CrawlView, address: Address): Promise<Verdict> {
  const objection =
    firstRuling({ ...address, role: 'page' }, { policy, folds: true }) ??
    (await storedRobotsCheck(views, policy)(address));
  return objection ?? (await enclosingTrap({ views, policy }, address)) ?? { state: 'skipped', reason: 'not-seen' };
}

export async function explainUrl(crawl: CrawlView, { address, row }: Found): Promise<Why> {
  const rule = crawl.policy.blockedBy(address);
  const blocked = rule === null ? null : ({ state: 'blocked', reason: 'blacklisted', evidence: { rule } } as const);
  if (row) {
    const { id, revisit, ...known } = row;
    if (blocked) return { ...known, ...blocked, revisit: null, seen: true };
    // The row names the hold that first took it, which may have been lifted since.
    if (known.reason === 'held-by-operator')
      known.evidence = { rule: crawl.policy.heldBy(address) ?? known.evidence?.rule ?? null };
    const wait = (revisit ?? row).state === 'queued' ? await whyStillQueued(crawl, address.key, row.depth) : null;
    return { ...known, ...(revisit ? null : wait), revisit: revisit && { ...revisit, ...wait }, seen: true };
  }
  const { state, reason = null, evidence = null } = blocked ?? (await predictVerdict(crawl, address));
  const unknown = {
    status: null,
    depth: null,
    referrer: null,
    pattern: '',
    title: null,
    fetchedAt: null,
    change: null,
    revisit: null,
  };
  return { url: address.href, state, reason, evidence, ...unknown, seen: false };
}
