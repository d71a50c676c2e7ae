import { getDomain } from 'tldts';
import { MAX_ANCHOR_LINKS } from '../graph/anchors.ts';
import type { LinkGraph } from '../graph/link-graph.ts';
import { take, type LinkAnalysisStore, type Steps } from '../graph/storage.ts';
import { isThin, type Funnel } from './funnels.ts';
import { isPitch } from './pitch.ts';

const LEAST_PAGES = 6;
/** What everybody links to is popular, not promoted. */
const LEAST_SHARE = 0.5;
const LEAST_SITES = 4;
/** Previous and next give each page of an honest series two links from its fellows. */
const LEAST_FELLOW_LINKS = 3;
const LEAST_RING_LINKS = 4;

const siteOf = (host: string): string => getDomain(host, { allowPrivateDomains: true }) ?? host;

/** The thin pages of a funnel, if they prop each other up and recommend its target in keywords. */
export function* findFarm(
  store: LinkAnalysisStore,
  graph: LinkGraph,
  { target, feeders, links: all }: Funnel,
): Steps<number[]> {
  const thin = feeders.filter(isThin);
  if (thin.length < Math.max(LEAST_PAGES, LEAST_SHARE * all)) return [];
  const received = new Map(thin.map((page) => [page.id, 0]));
  for (const { id } of thin) {
    graph.eachLink(id, (to, chrome) => {
      const count = chrome ? undefined : received.get(to);
      if (count !== undefined) received.set(to, count + 1);
    });
  }
  const median = [...received.values()].sort((a, b) => a - b)[thin.length >> 1] ?? 0;
  if (median === 0) return [];
  const spread = new Set([...new Set(thin.map((page) => page.host))].map(siteOf)).size >= LEAST_SITES;
  if (!spread && (median < LEAST_FELLOW_LINKS || !graph.pages.has(target))) return [];

  const links = (yield* take(store.linksTo(target, MAX_ANCHOR_LINKS))).filter(({ from }) => received.has(from));
  if (links.filter(({ text }) => isPitch(text)).length <= links.length / 2) return [];
  const linksToFellow = (id: number): boolean => graph.contentTargets(id).some((to) => received.has(to));
  return [...received].filter(([id, count]) => count > 0 && linksToFellow(id)).map(([id]) => id);
}

/** Groups of thin pages, each of which trades links with pages of several other sites. */
export function* findRings(graph: LinkGraph): Steps<{ ids: number[]; sites: number }[]> {
  const sites = new Map<string, string>();
  const siteOfPage = new Map<number, string>();
  for (const page of graph.pages.values()) {
    if (!isThin(page)) continue;
    if (!sites.has(page.host)) sites.set(page.host, siteOf(page.host));
    siteOfPage.set(page.id, sites.get(page.host) ?? page.host);
  }
  if (new Set(sites.values()).size <= LEAST_RING_LINKS) return [];

  const linksTo = (from: number, target: number): boolean => {
    let found = false;
    graph.eachLink(from, (to, chrome) => (found ||= to === target && !chrome));
    return found;
  };
  const partners = new Map<number, number[]>();
  for (const [id, site] of siteOfPage) {
    const abroad = graph.contentTargets(id).filter((to) => (siteOfPage.get(to) ?? site) !== site);
    const mutual = abroad.length >= LEAST_RING_LINKS ? abroad.filter((to) => linksTo(to, id)) : [];
    if (new Set(mutual.map((to) => siteOfPage.get(to))).size >= LEAST_RING_LINKS) partners.set(id, mutual);
    if (id % 200 === 0) yield;
  }

  const rings: { ids: number[]; sites: number }[] = [];
  for (const first of partners.keys()) {
    const ring = new Set([first]);
    for (const id of ring) {
      for (const partner of partners.get(id) ?? []) if (partners.has(partner)) ring.add(partner);
      partners.delete(id);
    }
    const ids = [...ring];
    if (ids.length >= LEAST_PAGES) rings.push({ ids, sites: new Set(ids.map((id) => siteOfPage.get(id))).size });
  }
  return rings;
}
