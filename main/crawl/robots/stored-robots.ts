import { LRUCache } from 'lru-cache';
import type { Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf } from '../../url/canonical.ts';
import type { CrawlViews } from '../storage.ts';
import { OriginRobots, type RobotsPolicy } from './origin-robots.ts';

const MOST_HOSTS_KEPT = 1000;

export type RobotsCheck = (address: Address) => Promise<Verdict | undefined>;

/** What the robots.txt that was fetched last says under a policy, with no request. */
export function storedRobotsCheck(views: CrawlViews, policy: RobotsPolicy): RobotsCheck {
  const ofHost = new LRUCache<string, Promise<OriginRobots[]>>({
    max: MOST_HOSTS_KEPT,
    memoMethod: async (host) => (await views.robots(host)).map((stored) => new OriginRobots(stored, policy)),
  });
  return async ({ key, href }) =>
    (await ofHost.memo(hostnameOf(key))).find(({ stored }) => stored.origin === originOf(key))?.objection(href);
}
