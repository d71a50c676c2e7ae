import { LRUCache } from 'lru-cache';
import type { Verdict } from '../../store/records.ts';
import type { StoreViews } from '../../store/store.ts';
import type { Policy } from '../admission/policy.ts';
import type { Address } from '../urls/address.ts';
import { hostnameOf, originOf } from '../urls/canonical.ts';
import { OriginRobots } from './origin-robots.ts';

const MOST_HOSTS_KEPT = 1000;

export type RobotsCheck = (address: Address) => Promise<Verdict | undefined>;

/** What the robots.txt that was fetched last says under a policy, with no request. */
export function storedRobotsCheck(views: StoreViews, policy: Policy): RobotsCheck {
  const ofHost = new LRUCache<string, Promise<OriginRobots[]>>({
    max: MOST_HOSTS_KEPT,
    memoMethod: async (host) => (await views.robots(host)).map((stored) => new OriginRobots(stored, policy)),
  });
  return async ({ key, href }) =>
    (await ofHost.memo(hostnameOf(key))).find(({ stored }) => stored.origin === originOf(key))?.objection(href);
}
