import { toWarning, type Problem } from '../../../shared/problem.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { hostnameOf, originOf } from '../../url/canonical.ts';

const MAX_HINTS = 5;
const MAX_HOST_LOG_ENTRIES = 2000;

const siteOf = (origin: string): string => hostnameOf(`${origin}/`).replace(/^www\./, '');

/** Pairs of origins, the first of which sends its root or its robots.txt on to the second. */
async function redirects(views: StoreViews): Promise<[from: string, to: string][]> {
  const { rows } = await views.log({ kind: 'host', text: '' }, {}, MAX_HOST_LOG_ENTRIES);
  const ofRobots = rows.filter(({ code }) => code === 'robots-refused-elsewhere');
  return [
    ...(await views.roots()).map(({ key, target }): [string, string] => [originOf(key), originOf(target ?? key)]),
    ...ofRobots.map(({ facts }): [string, string] => [String(facts?.origin), String(facts?.target)]),
  ];
}

/**
 * Credentials go to one origin only. Says where the crawl goes to the same site at another scheme or port, or with
 * `www.`, and so without them: after a redirect, or because no root is at the origin that they were given for.
 */
export async function credentialHints(views: StoreViews, origins: string[]): Promise<Problem[]> {
  const pairs = await redirects(views);
  const given = new Set(origins);
  const visited = new Set(pairs.flat());
  const unused = new Map(origins.filter((origin) => !visited.has(origin)).map((origin) => [siteOf(origin), origin]));
  const hints = new Map<string, Problem>();
  for (const [from, origin] of pairs) {
    const site = given.has(from) && siteOf(from) === siteOf(origin) ? from : unused.get(siteOf(origin));
    if (site && !given.has(origin)) hints.set(origin, toWarning('credentials-not-sent', { site, origin }));
  }
  return [...hints.values()].slice(0, MAX_HINTS);
}
