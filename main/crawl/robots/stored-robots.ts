import { LRUCache } from 'lru-cache';
import type { StoredRobots, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf } from '../../url/canonical.ts';
import { OriginRobots, type RobotsPolicy } from './origin-robots.ts';

const MAX_CACHED_HOSTS = 1000;

type RobotsViews = { robots(host: string): Promise<StoredRobots[]> };
export type RobotsCheck = (address: Address) => Promise<Verdict | undefined>;

/** Checks URLs against the stored robots.txt files, without any request. */
export function storedRobotsCheck(views: RobotsViews, policy: RobotsPolicy): RobotsCheck {
  const ofHost = new LRUCache<string, Promise<OriginRobots[]>>({
    max: MAX_CACHED_HOSTS,
    memoMethod: async (host) => (await views.robots(host)).map((stored) => new OriginRobots(stored, policy)),
  });
  return async ({ key, href }) =>
    (await ofHost.memo(hostnameOf(key))).find(({ stored }) => stored.origin === originOf(key))?.objection(href);
}
