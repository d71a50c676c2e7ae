import type { TrapKind } from '../../../../shared/codes/traps.ts';
import { amend } from '../dossier.ts';
import { mix } from '../hash.ts';
import type { HostMemory } from '../memory/host-memory.ts';
import type { Scene } from '../scene.ts';
import type { Place } from '../url/place.ts';
import type { View } from '../views/view.ts';

/** What a made-up address showed: whether the site knows where these pages end. */
export type Extent = 'unknown' | 'finite' | 'endless';

/** What the URLs of one pattern have brought. */
export interface PatternYield {
  fetched: number;
  paid: number;
  /** Barren pages that led to one that paid. */
  led: number;
  /** Barren fetches since it last paid or led anywhere; and those of them that had no new link. */
  run: number;
  deadEnds: number;
  /** Answers that were cut off for their size or duration. */
  cutOff: number;
  /** The highest counter of a URL that paid or led anywhere. */
  highest: number;
  dated: boolean;
  /** Barren dates that were picked from a page of other dates, as days are from a month. */
  picked: number;
  /** Where its barren pages have led to further pages; 0 until one has. */
  region: number;
  extent: Extent;
}

/** Patterns whose barren pages lead to one another. They share one budget, and make one detection. */
export interface Region {
  id: number;
  /** The region that has taken it over, or 0. */
  heir: number;
  dossier: number;
  entry: string | null;
  fetched: number;
  /** Barren fetches since it last led to a page that paid: all, those in circles, and those of the `walk` pattern. */
  run: number;
  loopRun: number;
  walkRun: number;
  /** The first pattern to be stepped through, which is given room to reach far. */
  walk: number;
  extent: Extent;
  probes: number;
  /** One of them found no end. */
  endless?: boolean;
  /** Pages that paid although their addresses seemed to go round in a circle. */
  honest: number;
  votes: Partial<Record<TrapKind, number>>;
  /** The regions, itself or taken over, under whose names URLs are held. */
  holding: number[];
  /** Since it last paid: released URLs that may still pass, rounds of sampling, and fetches spent on them. */
  passes: number;
  rounds: number;
  sampled: number;
  /** The id of the URL by which a sample is being followed downward, or 0. */
  diver: number;
}

/** Its pages are all listed on coarser ones, so stepping through them is the slow way to anything. */
export const isPickedFromGrid = (pattern: PatternYield | undefined): boolean => (pattern?.picked ?? 0) >= 7;

export const regionGroup = (memory: HostMemory, id: number): string => `region ${memory.name} ${id}`;

export function editPattern({ memory }: Scene, id: number): PatternYield {
  return memory.patterns.edit(id, () => ({
    fetched: 0,
    paid: 0,
    led: 0,
    run: 0,
    deadEnds: 0,
    cutOff: 0,
    highest: 0,
    dated: false,
    picked: 0,
    region: 0,
    extent: 'unknown',
  }));
}

export function findRegion({ memory }: Scene, id: number | undefined): Region | undefined {
  let region = id ? memory.regions.get(id) : undefined;
  while (region?.heir) region = memory.regions.get(region.heir);
  return region;
}

export function editRegion(scene: Scene, id: number, entry: string | null = null): Region {
  const own = findRegion(scene, id)?.id ?? id;
  const counts = {
    fetched: 0,
    run: 0,
    loopRun: 0,
    walkRun: 0,
    walk: 0,
    probes: 0,
    honest: 0,
    passes: 0,
    rounds: 0,
    sampled: 0,
    diver: 0,
  };
  const region = scene.memory.regions.edit(own, () => ({
    id: own,
    heir: 0,
    dossier: own,
    entry,
    extent: 'unknown',
    votes: {},
    holding: [],
    ...counts,
  }));
  // Its heir may have been forgotten.
  region.heir = 0;
  return region;
}

export const viewRegionId = (view: View): number => mix(view.basePattern, 1);

/** The views of all pages of a pattern are one trap. */
export function regionOfViews(scene: Scene, view: View, entry: string | null): Region {
  return editRegion(scene, viewRegionId(view), entry);
}

/** Two that the operator has been told of stay two detections, but still share their budget. */
export function merge(scene: Scene, first: Region, second: Region): Region {
  const isReported = ({ dossier }: Region): boolean => scene.memory.dossiers.get(dossier)?.reported ?? false;
  const firstStays = isReported(first) === isReported(second) ? first.fetched >= second.fetched : isReported(first);
  const heir = editRegion(scene, (firstStays ? first : second).id);
  const other = editRegion(scene, (firstStays ? second : first).id);
  other.heir = heir.id;
  heir.fetched += other.fetched;
  heir.run += other.run;
  heir.loopRun += other.loopRun;
  if (!heir.walk) Object.assign(heir, { walk: other.walk, walkRun: other.walkRun });
  heir.holding.push(...other.holding.splice(0));
  for (const [kind, votes] of Object.entries(other.votes) as [TrapKind, number][])
    heir.votes[kind] = (heir.votes[kind] ?? 0) + votes;
  return heir;
}

/** Makes a pattern part of a region, together with the region that it was part of. */
export function settleRegion(scene: Scene, place: Place, region: Region): Region {
  const pattern = editPattern(scene, place.patternId);
  const own = findRegion(scene, pattern.region);
  const joined = own && own !== region ? merge(scene, own, region) : region;
  pattern.region = joined.id;
  return joined;
}

/** Its held URLs are judged again. */
export function releaseRegion(scene: Scene, region: Region): void {
  if (region.holding.length === 0) return;
  for (const id of region.holding.splice(0)) scene.outbox.release(regionGroup(scene.memory, id));
  if (scene.memory.dossiers.get(region.dossier)?.kind !== 'views')
    amend(scene, region.dossier, { standing: 'released' });
}

/** It has led to a page that paid, so its budget starts again. */
export function renewRegion(scene: Scene, id: number): void {
  if (!findRegion(scene, id)) return;
  const region = Object.assign(editRegion(scene, id), {
    run: 0,
    loopRun: 0,
    walkRun: 0,
    passes: 0,
    rounds: 0,
    sampled: 0,
    diver: 0,
  });
  releaseRegion(scene, region);
}
