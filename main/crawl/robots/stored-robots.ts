import { LRUCache } from 'lru-cache';
import type { StoredRobots, Verdict } from '../../model/records.ts';
import { hostnameOf, originOf } from '../../url/canonical.ts';
import { OriginRobots, type RobotsPolicy, type RobotsSubject } from './origin-robots.ts';

const MAX_CACHED_HOSTS = 1000;

type RobotsViews = { robots(host: string): Promise<StoredRobots[]> };
export type RobotsCheck = (url: RobotsSubject) => Promise<Verdict | undefined>;

/** Checks URLs against the stored robots.txt files, without any request. */
export function storedRobotsCheck(views: RobotsViews, policy: RobotsPolicy): RobotsCheck {
  const ofHost = new LRUCache<string, Promise<OriginRobots[]>>({
    max: MAX_CACHED_HOSTS,
    memoMethod: async (host) => (await views.robots(host)).map((stored) => new OriginRobots(stored, policy)),
  });
  return async (url) =>
    (await ofHost.memo(hostnameOf(url.key))).find(({ stored }) => stored.origin === originOf(url.key))?.objection(url);
}
