import type { TrapKind } from '../../../../shared/codes/traps.ts';
import { ModelPart, type SampleQuota } from './base.ts';
import type { Detections } from './detections.ts';
import type { Extent, Patterns } from './patterns.ts';

const MAX_CLUSTERS = 4000;

/** Patterns whose redundant pages lead to one another, as a calendar's months and days do. They share one budget. */
export interface Cluster extends SampleQuota {
  id: number;
  mergedInto: number;
  detection: number;
  /** The page that first led into it. */
  entry: string | null;
  fetched: number;
  /** Redundant fetches since it last led to a novel page: all, those in cycles, and those of `steppedPattern`. */
  redundantRun: number;
  cycleRun: number;
  stepRun: number;
  /** The first pattern to be followed by "next", or a calendar's months. Its own budget lets it reach far. */
  steppedPattern: number;
  stepsByMonth?: boolean;
  extent: Extent;
  /** The made-up addresses tried, and whether one of them found no end. */
  probes: number;
  endless?: boolean;
  /** Pages that were novel although their addresses seemed to go round in a cycle. */
  novelInCycle: number;
  /** How many of its pages looked like each kind of trap. */
  votes: Partial<Record<TrapKind, number>>;
  /** The clusters, itself or merged into it, in whose groups URLs are held. */
  holding: number[];
  /** Rounds of sampling since it last led to a novel page, and the id of the URL that a sample is followed down to. */
  rounds: number;
  followedSample: number;
}

const NEW_BUDGET = { redundantRun: 0, cycleRun: 0, stepRun: 0, passes: 0, rounds: 0, sampled: 0, followedSample: 0 };
const NEW_COUNTS = { ...NEW_BUDGET, mergedInto: 0, fetched: 0, steppedPattern: 0, probes: 0, novelInCycle: 0 };

/** A wiki's forms combine their parameters too, so it takes this many votes for filters to outweigh one for views. */
const FACET_VOTES_PER_VIEW = 6;

/** The kind of trap that most of its pages looked like. Many pages of any trap look like nothing in particular. */
export function kindOfCluster({ votes: { ...votes } }: Cluster): TrapKind {
  if (votes.facets && votes.facets < FACET_VOTES_PER_VIEW * (votes.views ?? 0)) votes.facets = 0;
  const named = (Object.entries(votes) as [TrapKind, number][]).filter(([kind]) => kind !== 'barren');
  return named.sort((a, b) => b[1] - a[1])[0]?.[0] ?? 'barren';
}

export class Clusters extends ModelPart<{ patterns: Patterns; detections: Detections }> {
  readonly records = this.tables.records<Cluster>('records', MAX_CLUSTERS);
  /** The cluster in which a word of an address was first met, and the one in which a text went round in a cycle. */
  readonly byWord = this.tables.map('byWord');
  readonly byText = this.tables.map('byText');

  /** The cluster, or the one that it was merged into. */
  find(id: number | undefined): Cluster | undefined {
    let cluster = id ? this.records.get(id) : undefined;
    while (cluster?.mergedInto) cluster = this.records.get(cluster.mergedInto);
    return cluster;
  }

  edit(anyId: number, entry: string | null = null): Cluster {
    const id = this.find(anyId)?.id ?? anyId;
    const known = this.records.get(id);
    const cluster = known ?? { ...NEW_COUNTS, id, detection: id, entry, extent: 'unknown', votes: {}, holding: [] };
    // The cluster that it was merged into may have been forgotten.
    cluster.mergedInto = 0;
    return this.records.edit(id, cluster);
  }

  group(id: number): string {
    return this.host.group('region', id);
  }

  /** Returns the one that remains. Two that have both been reported stay two detections, but share their budget. */
  merge(first: Cluster | undefined, second: Cluster): Cluster {
    if (!first || first === second) return second;
    const [firstReported, secondReported] = [first, second].map(({ detection }) =>
      this.host.detections.isReported(detection),
    );
    const firstStays = firstReported === secondReported ? first.fetched >= second.fetched : firstReported;
    const kept = this.edit((firstStays ? first : second).id);
    const other = this.edit((firstStays ? second : first).id);
    other.mergedInto = kept.id;
    for (const count of ['fetched', 'redundantRun', 'cycleRun'] as const) kept[count] += other[count];
    const { steppedPattern, stepRun, stepsByMonth } = other;
    if (!kept.steppedPattern || (stepsByMonth && !kept.stepsByMonth))
      Object.assign(kept, { steppedPattern, stepRun, stepsByMonth });
    kept.holding.push(...other.holding.splice(0));
    for (const [kind, votes] of Object.entries(other.votes) as [TrapKind, number][])
      kept.votes[kind] = (kept.votes[kind] ?? 0) + votes;
    return kept;
  }

  /** Adds a pattern to a cluster, together with the cluster that it was in. */
  addPattern(patternId: number, cluster: Cluster): Cluster {
    const pattern = this.host.patterns.edit(patternId);
    const merged = this.merge(this.find(pattern.cluster), cluster);
    pattern.cluster = merged.id;
    return merged;
  }

  release({ holding, detection }: Cluster): void {
    const { outbox, detections } = this.host;
    if (holding.length === 0) return;
    for (const id of holding.splice(0)) outbox.release(this.group(id));
    // The `views` detector may still hold URLs under the same detection.
    if (detections.records.get(detection)?.kind !== 'views') detections.amend(detection, { standing: 'released' });
  }

  /** It has led to a novel page, so its budget starts again. */
  renew(id: number): void {
    if (this.find(id)) this.release(Object.assign(this.edit(id), NEW_BUDGET));
  }
}
