import type { HeaderList } from '../../../../shared/urls.ts';
import type { Fingerprints } from '../features/fingerprints.ts';
import { sectionOf, spacesOf } from '../generated/spaces.ts';
import { mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import { unpackClauses } from '../page/clauses.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import type { Place } from '../url/place.ts';

const MOST_SPOTS = 24;
/** Fewer changing words are a saying or an advertisement, even beside links that carry a fresh session token. */
const LEAST_REWRITTEN = 24;
/** Stands for the end of the page among the anchors. */
const END = 0;

/** A block that changed between two fetches of a page, found again by the steady blocks before and after it. */
interface Spot {
  before: [anchor: number, offset: number] | null;
  after: [anchor: number, offset: number];
  bodyWords: number;
}

/** What changes by itself on the pages of one pattern or space. */
export interface Noise {
  spots: Spot[];
  words: number;
  /** That of the page on which it was found. */
  patternId: number;
}

function spotAt({ outline, bodyWords }: Fingerprints, index: number, changed: Set<number>): Spot {
  const anchors = (at: number): boolean => !changed.has(at) && outline[at] !== END;
  let before = index - 1;
  while (before >= 0 && !anchors(before)) before--;
  let after = index + 1;
  while (after < outline.length && !anchors(after)) after++;
  return {
    before: before < 0 ? null : [outline[before] ?? 0, index - before],
    after: [outline[after] ?? END, index - after],
    bodyWords: bodyWords[index] ?? 0,
  };
}

function findNoise(patternId: number, first: Fingerprints, second: Fingerprints): Noise {
  const steady = new Set(first.blocks);
  const changed = new Set([...second.blocks.keys()].filter((index) => !steady.has(second.blocks[index] ?? 0)));
  const words = unpackClauses(second.clauses).reduce(
    (sum, clause) => sum + (changed.has(clause.block) ? clause.words : 0),
    0,
  );
  return { spots: [...changed].slice(0, MOST_SPOTS).map((index) => spotAt(second, index, changed)), words, patternId };
}

/** Where the two anchors disagree, the block nearer in length is taken; one far longer than the noise never is. */
function locate(
  { before, after, bodyWords: expected }: Spot,
  { outline, bodyWords }: Fingerprints,
): number | undefined {
  const start = before ? outline.lastIndexOf(before[0]) : -1;
  const end = after[0] === END ? outline.length : outline.lastIndexOf(after[0]);
  const misfit = (index: number): number => Math.abs((bodyWords[index] ?? 0) - expected);
  return [end < 0 ? -1 : end + after[1], before && start >= 0 ? start + before[1] : -1]
    .filter((index) => index >= 0 && index < outline.length && misfit(index) <= (expected ? 2 * expected + 10 : 0))
    .sort((a, b) => misfit(a) - misfit(b))[0];
}

export function noiseAt({ memory, settings }: Scene, place: Place): Noise | undefined {
  if (memory.noises.size === 0 || !settings.noise) return undefined;
  return spacesOf(place)
    .flatMap((id) => memory.noises.get(id) ?? [])
    .at(-1);
}

/**
 * Another kind of page may have its own text where the noise was, so there the block before it must agree too.
 * That is not asked of a `suspect`, which looks like a page of a trap.
 */
function maskOf(place: Place, page: Fingerprints, noise: Noise, suspect: () => boolean): Set<number> {
  const akin = place.patternId === noise.patternId || suspect();
  const spots = akin ? noise.spots : noise.spots.filter(({ before }) => before && page.outline.includes(before[0]));
  return new Set(spots.flatMap((spot) => locate(spot, page) ?? []));
}

/** The blocks of a page that are noise. */
export function maskFor(
  scene: Scene,
  place: Place,
  fingerprints: Fingerprints,
  suspect = (): boolean => false,
): Set<number> | undefined {
  const noise = noiseAt(scene, place);
  return noise && maskOf(place, fingerprints, noise, suspect);
}

export const wideNoiseId = (place: Place): number => mix(sectionOf(place), 1);

/** Noise met elsewhere in the same folder or script. */
export function wideNoiseAt({ memory, settings }: Scene, place: Place): Noise | undefined {
  return settings.noise && memory.noises.size > 0 ? memory.noises.get(wideNoiseId(place)) : undefined;
}

/** It is not sure to apply here, so it makes no page a copy. */
export function wideMaskFor(
  scene: Scene,
  place: Place,
  page: Fingerprints,
  suspect: () => boolean,
): Set<number> | undefined {
  const noise = wideNoiseAt(scene, place);
  return noise && maskOf(place, page, noise, suspect);
}

/** Scripts that send Last-Modified at all mostly send the present moment. */
export function isServedFromFile(headers: HeaderList): boolean {
  const timeOf = (wanted: string): number => Date.parse(headers.find(([name]) => name === wanted)?.[1] ?? '');
  return timeOf('date') - timeOf('last-modified') > 2000;
}

/**
 * Fetches a page again, once for a space, and tells what changed by itself.
 * Where most of its text changes and its links do too, that is no noise: made-up addresses must decide.
 */
export function refetch(
  { memory, outbox }: Scene,
  space: number,
  { place, observation }: Visit,
  { fingerprints, fresh }: Content,
  receive: (noise: Noise | null, linksChanged: boolean) => void,
): void {
  const before = new Set(observation.page?.links.map(({ key }) => key));
  const tag = `${memory.name} again ${space}`;
  outbox.probe(memory, { url: place.key, purpose: 'same-page-again', tag }, (result) => {
    memory.note(Fact.refetched, space);
    if (result === 'not-allowed' || !result.page) return receive(null, false);
    const noise = findNoise(place.patternId, fingerprints, result.page.fingerprints);
    const otherLinks = result.page.links.some(({ key }) => !before.has(key));
    receive(
      noise.spots.length === 0 || (otherLinks && noise.words >= Math.max(fresh.all / 2, LEAST_REWRITTEN))
        ? null
        : noise,
      otherLinks,
    );
  });
}
