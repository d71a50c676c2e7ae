import type { RemedyKind } from '../../../shared/remedies.ts';
import type { RuleEffect } from '../../../shared/rules.ts';
import { Policy } from '../../crawl/admission/policy.ts';
import { reconcileAdmission, reconcileBlock, scanUrls } from '../../crawl/admission/reconcile.ts';
import { CrawlScope } from '../../crawl/admission/scope.ts';
import { storedRobotsCheck } from '../../crawl/robots/stored-robots.ts';
import { addToEffect, noEffect } from '../status/rule-effect.ts';
import type { CrawlView } from './readers.ts';
import { configWith, findRemedy, sharedBlacklistWith } from './remedy-edits.ts';

/** The known URLs that a remedy would queue or unblock, found by trying the rules as they would then be on each. */
export async function previewRemedy(crawl: CrawlView, url: string, kind: RemedyKind): Promise<RuleEffect> {
  const { views, policy: present } = crawl;
  const { remedy, address } = await findRemedy(crawl, url, kind);
  const effect = noEffect(remedy.subjects.join(' '));
  const takesItself = kind === 'fetch-page' || kind === 'retry' || kind === 'add-root';
  if (takesItself) addToEffect(effect, { href: address.href, state: 'queued' });
  if (kind === 'fetch-page' || kind === 'retry') return effect;

  const scope = takesItself ? new CrawlScope([...(await views.roots()), { ...address, target: null }]) : present.scope;
  const shared = sharedBlacklistWith(remedy, present.sharedBlacklist);
  const policy = new Policy(configWith(remedy, present.config), shared, scope);
  const robots = storedRobotsCheck(views, policy);
  for await (const rows of scanUrls(views, null)) {
    for (const row of rows) {
      if (kind === 'unblock') {
        if (reconcileBlock(policy, row)?.blockedBy === null) addToEffect(effect, row);
      } else if (row.blockedBy === null && !(takesItself && row.key === address.key)) {
        const update = await reconcileAdmission(policy, robots, row, false);
        const isQueued = update?.verdict?.state === 'queued' && row.reason !== 'private-address';
        if (isQueued) addToEffect(effect, { href: row.href, state: 'queued' });
      }
    }
  }
  return effect;
}
