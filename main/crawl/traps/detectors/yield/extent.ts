import { madeUpUrl } from '../../features/made-up-urls.ts';
import { tokensBeyond } from '../../features/tokens.ts';
import { featuresOf, isYear, type UrlFeatures } from '../../features/url.ts';
import type { Cluster } from '../../model/clusters.ts';
import type { HostModel } from '../../model/host.ts';
import type { Link } from '../../model/link.ts';
import type { Extent } from '../../model/patterns.ts';
import { linksGoOn } from '../../model/probes.ts';
import { mayBeFinite } from './budget.ts';
import { reportCluster } from './report.ts';

/** A made-up address lies this many steps ahead, which bounds what a mistaken "finite" can cost. */
const STEPS_AHEAD = 10_000;
/** What may be a year keeps its four digits, or a calendar would refuse it and seem to have an end. */
const YEARS_AHEAD = 5000;
/** Bounds the probes of a cluster that has many patterns. */
const MAX_PROBES = 4;

export const extentTag = (cluster: Cluster): string => `extent ${cluster.id}`;

/** Each pager has its own end, so a step asks its pattern and any other link its cluster. */
export const extentOf = (link: Link, cluster: Cluster): Extent | undefined =>
  mayBeFinite(link) ? (link.step ? link.pattern : cluster)?.extent : undefined;

/** Pages that bring no new words may still be real, if the site knows where they end. Asks for one far ahead. */
export function probeExtent(link: Link, cluster: Cluster, host: HostModel): void {
  const { url, parent, step } = link;
  const { pages, clusters } = host;
  if (!parent || !host.settings.probes || cluster.probes >= MAX_PROBES) return;
  if (extentOf(link, cluster) !== 'unknown' || host.isProbing(extentTag(cluster))) return;
  const varied = tokensBeyond(url, parent.url);
  if (varied.length === 0) return;
  const changes = step ? url.numbers.map((value, index) => Math.abs(value - (parent.url.numbers[index] ?? value))) : [];
  const stride = Math.max(1, ...changes);
  const mayBeYear = url.numbers.length === 1 && url.numbers.some(isYear) && stride === 1;
  const madeUp = featuresOf(madeUpUrl(url, varied, mayBeYear ? YEARS_AHEAD : stride * STEPS_AHEAD));
  const isAlike = ({ patternId, key }: UrlFeatures): boolean =>
    patternId === madeUp.patternId || key.startsWith(madeUp.key);
  host.probe(extentTag(cluster), madeUp.key, 'made-up-address', (result) => {
    const answered = result !== 'not-allowed' && result.status !== null && result.status < 500 && result.status !== 429;
    const links = (answered ? (result.page?.links ?? []) : []).map(({ key }) => featuresOf(key));
    const unknown = links.filter((each) => !pages.isFetched(each));
    const current = clusters.edit(cluster.id);
    // Where one kind of address went on without end, another must have no unknown link at all.
    const isDoubted = current.endless && unknown.length > 0;
    const isFinite = answered && !isDoubted && !linksGoOn(host, madeUp, unknown.filter(isAlike));
    current.endless ||= answered && !isFinite;
    current.probes++;
    (step ? host.patterns.edit(url.patternId) : current).extent = isFinite ? 'finite' : 'endless';
    if (isFinite) clusters.release(current);
    else reportCluster(current, host);
  });
}
