import { kindOfCluster, type Cluster } from '../../model/clusters.ts';
import { flagThreshold } from '../../model/detections.ts';
import type { Hold, TrapDetector } from '../../model/detector.ts';
import type { HostModel } from '../../model/host.ts';
import type { Link } from '../../model/link.ts';
import { isWithinBudget, penaltyOf } from './budget.ts';
import { excludeEmptyPages, noteIfEmpty, State } from './empty-pages.ts';
import { extentOf, extentTag, probeExtent } from './extent.ts';
import { evidenceOf, kindOfPage, openDetection, reportCluster, rulePastTheEnd } from './report.ts';
import { followSample, sampleClusters } from './samples.ts';

/** A finite cluster is crawled to its end, or to the ceiling. */
function judgeFinite({ url }: Link, cluster: Cluster, host: HostModel): Hold | undefined {
  const { detections, settings } = host;
  const { redundantRun, fetched, detection, entry } = cluster;
  if (redundantRun < flagThreshold(settings)) return undefined;
  const evidence = { ceiling: settings.ceiling };
  const record = detections.open(detection, 'doubtful', entry, { kind: 'doubtful', fetched, evidence });
  const held = redundantRun >= settings.ceiling;
  const changed = detections.addExample(record, url.key);
  detections.report(record, held ? 'held' : 'flagged', changed);
  return held ? { reason: 'ceiling', evidence, detection, group: host.group('ceiling') } : undefined;
}

function hold(link: Link, cluster: Cluster, host: HostModel): Hold {
  if (!cluster.holding.includes(cluster.id)) cluster.holding.push(cluster.id);
  probeExtent(link, cluster, host);
  const mayShare = !host.detections.isReported(cluster.detection) && kindOfCluster(cluster) === 'facets';
  if (mayShare) cluster.detection = host.detections.covering(link.url.key)?.id ?? cluster.detection;
  const record = openDetection(cluster, host);
  const changed = host.detections.addExample(record, link.url.key);
  const rule = (record.kind === 'endless-pager' || record.kind === 'near-copies') && rulePastTheEnd(link);
  if (rule) record.hints = [rule];
  // A "next year" link is held long before its calendar has shown itself to be a trap.
  const isSpent = link.inCycle || cluster.redundantRun >= host.settings.barrenSteps - 1;
  if (isSpent && !host.isProbing(extentTag(cluster))) reportCluster(cluster, host, changed);
  const [evidence, group] = [evidenceOf(cluster), host.clusters.group(cluster.id)];
  return { reason: link.inCycle ? 'cycle' : 'barren', evidence, detection: record.id, group, quota: cluster };
}

/**
 * Holds a cluster that has spent its budget of redundant fetches: a calendar, filters, an endless pager, a cycle.
 * It reads the `yield` setting itself, since cycles and the ceiling apply without it.
 */
export const lowYield: TrapDetector<State> = {
  name: 'yield',
  initial: (tables) => new State(tables),
  judge(_, link, host) {
    const { cluster } = link;
    if (!cluster) return undefined;
    if (extentOf(link, cluster) === 'finite') return judgeFinite(link, cluster, host);
    return isWithinBudget(link, cluster, host) ? undefined : hold(link, host.clusters.edit(cluster.id), host);
  },
  penalty: (_, link, { settings }) => (settings.yield ? penaltyOf(link) : 0),
  observe(state, page, host) {
    const cluster = page.chargedTo;
    if (!cluster) return;
    noteIfEmpty(state, page);
    const kind = kindOfPage(page, host);
    cluster.votes[kind] = (cluster.votes[kind] ?? 0) + 1;
    if (host.pages.samples.has(page.url.id)) followSample(page, cluster, host);
  },
  idle(state, host) {
    sampleClusters(host);
    excludeEmptyPages(state, host);
  },
  heldGroups(_, host) {
    const held = host.clusters.records.entries().flatMap(([, { holding }]) => holding);
    return [host.group('ceiling'), ...held.map((id) => host.clusters.group(id))];
  },
};
