import { registrableDomain } from '../../url/domain.ts';
import { reachableGroups, type LinkGraph } from '../graph/link-graph.ts';
import { awaited, MAX_ANCHOR_LINKS, type LinkAnalysisStore, type Steps } from '../graph/storage.ts';
import { isKeywordAnchor } from './anchor-text.ts';
import { isThin, type SupportGroup } from './support-groups.ts';

/** Fewer pages are a few friends who link to each other. */
const MIN_PAGES = 6;
/** Of the target's incoming links. What everybody links to is popular, not promoted. */
const MIN_FARM_SHARE = 0.5;
/** Thin pages on this many sites seldom link to each other by chance, so a single link to each is enough. */
const MIN_SITES = 4;
/** On fewer sites it takes more: previous and next give each page of an honest series two links from the others. */
const MIN_INTERNAL_LINKS = 3;
/** How many other sites each page of a ring trades links with. */
const MIN_RING_PARTNERS = 4;
/** Fewer than in other loops, since each id scans the links of all its partners. */
const RING_IDS_PER_STEP = 200;

/** A target's thin supporters, if they link to each other and most link to the target with keywords. */
export function* findFarm(store: LinkAnalysisStore, graph: LinkGraph, group: SupportGroup): Steps<number[]> {
  const thin = group.supporters.filter(isThin);
  if (thin.length < Math.max(MIN_PAGES, MIN_FARM_SHARE * group.inDegree)) return [];
  const received = new Map(thin.map((page) => [page.id, 0]));
  for (const { id } of thin) {
    graph.eachLink(id, (to, chrome) => {
      const count = chrome ? undefined : received.get(to);
      if (count !== undefined) received.set(to, count + 1);
    });
  }
  const median = [...received.values()].sort((a, b) => a - b)[thin.length >> 1] ?? 0;
  if (median === 0) return [];
  const spansSites = new Set([...new Set(thin.map((page) => page.host))].map(registrableDomain)).size >= MIN_SITES;
  if (!spansSites && (median < MIN_INTERNAL_LINKS || !graph.pages.has(group.target))) return [];

  const incoming = yield* awaited(store.linksTo(group.target, MAX_ANCHOR_LINKS));
  const links = incoming.filter(({ from }) => received.has(from));
  if (links.filter(({ text }) => isKeywordAnchor(text)).length <= links.length / 2) return [];
  const linksToMember = (id: number): boolean => graph.contentTargets(id).some((to) => received.has(to));
  return [...received].filter(([id, count]) => count > 0 && linksToMember(id)).map(([id]) => id);
}

/** Groups of thin pages, each of which trades links with pages of several other sites. */
export function* findRings(graph: LinkGraph): Steps<{ ids: number[]; sites: number }[]> {
  const sites = new Map<string, string>();
  const siteOfPage = new Map<number, string>();
  for (const page of graph.pages.values()) {
    if (!isThin(page)) continue;
    if (!sites.has(page.host)) sites.set(page.host, registrableDomain(page.host));
    siteOfPage.set(page.id, sites.get(page.host) ?? page.host);
  }
  if (new Set(sites.values()).size <= MIN_RING_PARTNERS) return [];

  const linksTo = (from: number, target: number): boolean => {
    let found = false;
    graph.eachLink(from, (to, chrome) => (found ||= to === target && !chrome));
    return found;
  };
  const partners = new Map<number, number[]>();
  for (const [id, site] of siteOfPage) {
    const offSite = graph.contentTargets(id).filter((to) => (siteOfPage.get(to) ?? site) !== site);
    const mutual = offSite.length >= MIN_RING_PARTNERS ? offSite.filter((to) => linksTo(to, id)) : [];
    if (new Set(mutual.map((to) => siteOfPage.get(to))).size >= MIN_RING_PARTNERS) partners.set(id, mutual);
    if (id % RING_IDS_PER_STEP === 0) yield;
  }

  return (yield* reachableGroups(new Set(partners.keys()), (id) => partners.get(id) ?? []))
    .filter((ids) => ids.length >= MIN_PAGES)
    .map((ids) => ({ ids, sites: new Set(ids.map((id) => siteOfPage.get(id))).size }));
}
