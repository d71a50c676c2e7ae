import { extensionOf } from '../../../../url/shapes.ts';
import { mix } from '../../features/hash.ts';
import type { UrlFeatures } from '../../features/url.ts';
import type { Cluster } from '../../model/clusters.ts';
import type { HostModel } from '../../model/host.ts';
import type { FetchedPage } from '../../model/page.ts';
import { maxClusterRun } from './budget.ts';
import { extentTag } from './extent.ts';
import { reportCluster } from './report.ts';

/** Ends the sampling of a cluster whose samples are dead ends, and so spend its allowance slowly. */
const MAX_ROUNDS = 3;
/** Times `cycleRun`: what a cycle and its samples may cost together, which keeps it within 30 requests. */
const MAX_CYCLE_FACTOR = 3;

/** How many samples a cluster may have between two novel pages. */
function allowanceOf(cluster: Cluster, { settings }: HostModel): number {
  const { cycleRun, samples, barrenSteps } = settings;
  if (cluster.endless) return samples;
  const spent = cluster.redundantRun - cluster.sampled;
  const isCycle = cluster.cycleRun >= cycleRun && cluster.cycleRun * 2 > cluster.redundantRun;
  const left = (isCycle ? MAX_CYCLE_FACTOR * cycleRun : maxClusterRun(settings)) - spent;
  return Math.max(samples, Math.min(isCycle ? cycleRun + samples : barrenSteps, left));
}

/** One sample at a time is followed downward, since breadth-first order never reaches the bottom of a wide, bare tree. */
export function followSample({ url, newLinks, dated, distance }: FetchedPage, cluster: Cluster, host: HostModel): void {
  cluster.sampled++;
  if (cluster.followedSample && cluster.followedSample !== url.id) return;
  cluster.followedSample = 0;
  if (dated || distance >= host.settings.barrenSteps || cluster.sampled >= allowanceOf(cluster, host)) return;
  // A link with a new name comes first, then every other time a file. The hash breaks ties.
  const score = (link: UrlFeatures): number => {
    const isNew = link.tokens.some((token) => host.tokens.isNew(token));
    const isFile = extensionOf(link.segments.at(-1) ?? '') !== '' && link.patternId !== url.patternId;
    return 2 * Number(isNew) + Number(isFile && cluster.sampled % 2 === 0) + mix(link.id, 0) / 2 ** 32;
  };
  const [next] = newLinks.toSorted((a, b) => score(b) - score(a));
  if (!next) return;
  cluster.followedSample = next.id;
  host.pages.samples.add(next.id);
}

/** Releases a few URLs of each held cluster. One that turns out novel releases the rest. */
export function sampleClusters(host: HostModel): void {
  const { clusters, settings } = host;
  for (const [id, { holding, rounds }] of clusters.records.entries()) {
    if (holding.length === 0 || rounds > MAX_ROUNDS) continue;
    const cluster = Object.assign(clusters.edit(id), { passes: 0, followedSample: 0 });
    if (host.isProbing(extentTag(cluster))) continue;
    // A cycle's few samples are spread over all rounds.
    const perRound =
      cluster.cycleRun >= settings.cycleRun ? Math.ceil(settings.samples / MAX_ROUNDS) : settings.samples;
    const wanted = Math.min(perRound, allowanceOf(cluster, host) - cluster.sampled);
    if (cluster.rounds++ > 0 || wanted <= 0) reportCluster(cluster, host, true);
    if (wanted <= 0 || cluster.rounds > MAX_ROUNDS) continue;
    const groups = cluster.holding.slice(-wanted);
    for (const held of groups) host.outbox.release(clusters.group(held), Math.floor(wanted / groups.length));
    cluster.passes = wanted;
  }
}
