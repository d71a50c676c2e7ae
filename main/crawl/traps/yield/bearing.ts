import { noiseAt, wideNoiseAt } from '../copies/noise.ts';
import { Fact, type HostMemory } from '../memory/host-memory.ts';
import type { Approach, Scene } from '../scene.ts';
import type { Trail } from '../trail.ts';
import { INDEX_SLOT, isParameter, isStep, type Place } from '../url/place.ts';
import { isFamiliar } from '../views/evidence.ts';
import { tokenId } from '../views/view.ts';
import { choiceId, isRecombined } from './combinations.ts';
import { findRegion, viewRegionId, type PatternYield, type Region } from './regions.ts';
import { stepsSkipped } from './strides.ts';

/** From this far out, whatever a barren page leads to belongs to its region. */
const FAR = 3;
const FARTHEST = 256;

/** How a URL stands to the pages that have paid. */
export interface Bearing {
  pattern: PatternYield | undefined;
  region: Region | undefined;
  /** A page that paid links to it, or no page does. */
  vouched: boolean;
  /** Barren pages between it and the last that paid or led anywhere. */
  distance: number;
  /** The part of that distance which was leapt over. */
  skipped: number;
  step: boolean;
  /** It is made of several parts, and every one has been seen in other URLs. */
  recombined: boolean;
  dated: boolean;
  looping: boolean;
}

export function isGood(memory: HostMemory, pageId: number): boolean {
  return memory.recall(Fact.paid, pageId) + memory.recall(Fact.led, pageId) > 0;
}

/** The barren pages on the way back from this one to one that paid or led anywhere, and the steps skipped among them. */
function wayBack(memory: HostMemory, from: Place): { pages: number; skipped: number } {
  const way = { pages: 0, skipped: 0 };
  for (let id = from.id; id && way.pages < FARTHEST && !isGood(memory, id); id = memory.recall(Fact.parent, id)) {
    way.pages++;
    if (from.dated) way.skipped += memory.recall(Fact.skipped, id);
  }
  return way;
}

/** What it paid with may since have turned out to be noise. */
function stillPays(scene: Scene, trail: Trail): boolean {
  const noise =
    trail.paid && trail.unmasked
      ? (noiseAt(scene, trail.from) ?? (trail.looping ? wideNoiseAt(scene, trail.from) : undefined))
      : undefined;
  return trail.paid && !(noise && trail.unmasked <= 3 * noise.words);
}

function areRelated(from: Place, place: Place): boolean {
  if (from.patternId === place.patternId || (from.dated && place.dated)) return true;
  return from.tokens.some(
    (token) => token.slot !== INDEX_SLOT && place.tokens.some((other) => tokenId(other) === tokenId(token)),
  );
}

/** Filters make many small patterns. A new one belongs to the region, if any, whose budget its words have spent. */
function regionOfChoices(scene: Scene, place: Place): Region | undefined {
  const [first, ...others] = place.tokens
    .filter((token) => token.kind === 'word' && isParameter(token))
    .map((token) => findRegion(scene, scene.memory.recall(Fact.wordRegion, choiceId(scene.memory, place, token))));
  const spent = first !== undefined && first.run >= scene.settings.barrenRun;
  return spent && others.length > 0 && others.every((region) => region === first) ? first : undefined;
}

export function takeBearing(scene: Scene, { place, trail, view }: Approach): Bearing {
  const { memory, settings } = scene;
  const pattern = memory.patterns.get(place.patternId);
  const vouched = !trail || stillPays(scene, trail) || memory.recall(Fact.doubted, place.id) > 1;
  const way = vouched ? { pages: 0, skipped: 0 } : wayBack(memory, trail.from);
  const skipped = way.skipped + (trail ? stepsSkipped(memory, trail.from, place) : 0);
  const distance = way.pages + skipped;
  const looping = settings.cycles && !vouched && (trail.looping || place.repeats !== undefined);
  const inherited =
    !vouched && (looping || distance >= FAR || areRelated(trail.from, place))
      ? findRegion(scene, trail.region)
      : undefined;
  const dated = place.dated || (pattern?.dated ?? false);
  const recombined = !dated && isRecombined(memory, place);
  const region =
    inherited ??
    findRegion(scene, pattern?.region) ??
    (view && isFamiliar(scene, view) ? findRegion(scene, viewRegionId(view)) : undefined) ??
    (recombined && !pattern?.paid ? regionOfChoices(scene, place) : undefined);
  return {
    pattern,
    region,
    vouched,
    distance,
    skipped,
    step: trail !== null && isStep(trail.from, place),
    recombined,
    dated,
    looping,
  };
}

/**
 * Whether a barren page here would be a finite waste, to be borne for the sake of its neighbours:
 * a post for members only, a month without posts.
 */
export function isAffordable(
  { place, trail }: Approach,
  { pattern, region, vouched, distance, recombined, dated, looping, step }: Bearing,
): boolean {
  if (!trail) return true;
  if (looping || (recombined && (pattern?.paid ?? 0) < 3)) return false;
  // Dates without a "next" among them form a tree, which ends. There one find is enough to show that it is worth while.
  const findsNeeded = region?.walk ? 2 : 1;
  if (dated)
    return !trail.dated || (!trail.walked && !step && (pattern?.paid ?? 0) + (pattern?.led ?? 0) >= findsNeeded);
  return vouched || distance <= 2 || ((pattern?.paid ?? 0) > 1 && trail.from.patternId !== place.patternId);
}
