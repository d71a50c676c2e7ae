import type { Access } from '../../../shared/settings.ts';
import { disallowedByRobots, RETRY_STATES, retryUpdate, urlsToRevisit } from '../../crawl/revisits.ts';
import { siteOfUrl } from '../../crawl/sign-in/take-over.ts';
import { countQueued } from '../../model/totals.ts';
import { originOf } from '../../url/canonical.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { queueMarked } from './queue-marked.ts';

/** The sites whose sign-in is in `after`, and is not the same one in `before`. */
function sitesWithOtherSignIn(before: Access, after: Access): Set<string> {
  const changed = after.signIns?.filter(
    ({ site, at }) => !before.signIns?.some((old) => old.site === site && old.at === at),
  );
  return new Set(changed?.map(({ site }) => site));
}

/**
 * After a sign-in, queues again what the site had turned away. Unless the sign-in only renews a session in mid-crawl,
 * the site's other pages are queued too, since a member may see more in them than a guest did.
 */
export async function refetchAfterSignIn(writer: CrawlWriter, before: Access): Promise<void> {
  const sites = sitesWithOtherSignIn(before, writer.access);
  if (sites.size === 0) return;
  const { views, frontier } = writer.store;
  const isMidCrawl = countQueued(await views.totals()) > 0;
  const renewed = new Set(isMidCrawl ? before.signIns?.map(({ site }) => site) : []);
  const isAffected = ({ key }: { key: string }): boolean => sites.has(siteOfUrl(originOf(key)));
  const { states } = urlsToRevisit(writer.policy.settings, Date.now());
  // A site that shuts guests out altogether has no page to ask for, so its robots.txt would not be read again.
  const origins = (await views.roots()).filter(isAffected).map(({ key }) => originOf(key));
  for (const origin of new Set(origins)) await frontier.requeue(disallowedByRobots(origin));
  await queueMarked(writer, ['login'], isAffected);
  await writer.runRowJob(() =>
    writer.updateUrls([...states, ...RETRY_STATES], (url) => {
      if (!isAffected(url) || url.blockedBy !== null) return undefined;
      const reason = url.revisitReason ?? url.reason;
      if (reason === 'robots-forbidden' || reason === 'http-error') return retryUpdate(url);
      const isPage = url.role !== 'asset' && states.includes(url.state) && url.revisit === null;
      const mayDiffer = isPage && !renewed.has(siteOfUrl(url.key));
      return mayDiffer ? { id: url.id, verdict: { state: 'queued' }, attempts: 0, notBefore: 0 } : undefined;
    }),
  );
}
