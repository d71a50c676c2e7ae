import { withoutIdle } from '../aliases/evidence.ts';
import { weighContent } from '../content.ts';
import { refetch } from '../copies/noise.ts';
import { addExample, announce, openDossier } from '../dossier.ts';
import { mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import type { ProbeResult } from '../types.ts';
import { leadsOnward, madeUpAddress } from '../url/made-up.ts';
import { placeOf, tokensBeyond, type Place } from '../url/place.ts';
import { timesSeen } from '../views/view.ts';
import { sectionOf, spacesOf, wayOf, type Space } from './spaces.ts';

const MADE_UP_ADDRESSES = 3;
const STEPS_AHEAD = 100_003;
/** So many unknown links on a made-up page are no mere way back, whatever their numbers. */
const MANY_LINKS = 3;
/** Links to lower numbers may be a real site's "related" items; and if not, they soon run out. */
const LEAST_SCATTERED = 20_000;
const FAMILIAR = 4;

export const spaceGroup = ({ memory }: Scene): string => `generated ${memory.name}`;

function editSpace({ memory }: Scene, id: number): Space | undefined {
  const space = memory.spaces.get(id);
  return space && memory.spaces.edit(id, () => space);
}

/** Text that changes at every fetch only seems to pay. Where the links change too, it is for made-up addresses to decide. */
export function lookForNoise(
  scene: Scene,
  id: number,
  visit: Visit,
  content: Content,
  then?: (found: boolean) => void,
): void {
  refetch(scene, id, visit, content, (noise, linksChanged) => {
    const found = noise !== null && noise.words > 0 && !(linksChanged && noise.words >= content.fresh.all / 2);
    if (found) {
      scene.memory.noises.edit(id, () => noise);
      Object.assign(editSpace(scene, id) ?? {}, { growing: 0 });
    }
    then?.(found);
  });
}

/** Varies whatever tells the space's latest pages apart. */
function madeUpIn(space: Space, attempt: number): Place | undefined {
  const samples = space.samples.map(placeOf);
  const place = samples[attempt % samples.length];
  const varied = samples.flatMap((other) => (place ? tokensBeyond(place, other) : []));
  if (!place || varied.length === 0) return undefined;
  const differences = samples
    .map(({ numbers }) => Math.abs((numbers.at(-1) ?? 0) - (place.numbers.at(-1) ?? 0)))
    .filter(Boolean);
  const stride = Math.min(...differences);
  // Far beyond the highest number, since a near neighbour of a real page may well be real too.
  const highest = Math.max(0, ...samples.flatMap(({ numbers }) => numbers));
  const distance = (stride <= 100 ? stride : 1) * (STEPS_AHEAD + 100 * highest) * (attempt + 1);
  return placeOf(madeUpAddress(place, varied, distance, samples));
}

/** A careless site answers any number, and links to that page's translations and views as it does for a real one. */
function isVariantOf({ memory }: Scene, madeUp: Place, link: Place): boolean {
  const keepsName = tokensBeyond(madeUp, link).every((token) => timesSeen(memory, token) > 0);
  return (
    keepsName && tokensBeyond(link, madeUp).every((token) => !token.inPath || timesSeen(memory, token) >= FAMILIAR)
  );
}

function unknownLinks(scene: Scene, id: number, madeUp: Place, result: ProbeResult): Place[] {
  return (result === 'not-allowed' ? [] : (result.page?.links ?? []))
    .map(({ key }) => placeOf(key))
    .filter((link) => spacesOf(link).includes(id) && !scene.memory.recall(Fact.pattern, link.id))
    .filter((link) => !isVariantOf(scene, madeUp, link));
}

/** An honest site has nothing at a made-up address. A generator has fresh text, and links that go on. */
function looksGenerated(scene: Scene, id: number, madeUp: Place, result: ProbeResult, usual: Content): boolean {
  if (result === 'not-allowed' || !result.page || result.page.fingerprints.saysMissing) return false;
  const { fresh } = weighContent(scene, { place: madeUp, trail: null, view: null }, result.page.fingerprints);
  const unknown = unknownLinks(scene, id, madeUp, result);
  const scattered = unknown
    .map(({ numbers }) => numbers.at(-1) ?? 0)
    .filter((number) => number >= LEAST_SCATTERED && Math.abs(number - (madeUp.numbers.at(-1) ?? 0)) > 1000);
  return (
    // An error page may offer other pages, but has no new prose.
    (usual.fresh.body > 0 ? fresh.body : fresh.all) >= scene.settings.payingWords &&
    (unknown.some((link) => leadsOnward(withoutIdle(scene, madeUp), withoutIdle(scene, link))) ||
      scattered.length >= MANY_LINKS)
  );
}

function convict(scene: Scene, space: Space): void {
  space.stage = 'generated';
  // The spaces of one folder or script are one trap.
  space.dossier = mix(sectionOf(placeOf(space.samples[0] ?? '')), 2);
  const dossier = openDossier(scene, space.dossier, 'generated-space', space.entry);
  for (const key of space.samples) addExample(dossier, key);
  Object.assign(dossier, { kind: 'generated-space', fetched: space.fetched, evidence: { probes: MADE_UP_ADDRESSES } });
  announce(scene, dossier, 'held', true);
}

export function tryMadeUpAddresses(
  scene: Scene,
  id: number,
  visit: Visit,
  content: Content,
  attempt = 0,
  heard = new Set<number>(),
): void {
  const { memory, outbox, settings } = scene;
  const space = editSpace(scene, id);
  if (!space) return;
  if (attempt === MADE_UP_ADDRESSES) return convict(scene, space);
  const madeUp = madeUpIn(space, attempt);
  if (!madeUp) return;
  outbox.probe(memory, { url: madeUp.key, purpose: 'made-up-address', tag: `${memory.name} space ${id}` }, (result) => {
    // One page for all unknown addresses is fresh to us each time, since nothing of a probe is remembered.
    const words =
      result === 'not-allowed'
        ? 0
        : (result.page?.fingerprints.outline.reduce((sum, hash) => (sum + hash) >>> 0, 0) ?? 0);
    if (heard.has(words) || !looksGenerated(scene, id, madeUp, result, content))
      return void Object.assign(editSpace(scene, id) ?? {}, { stage: 'cleared' });
    const level = spacesOf(visit.place).indexOf(id);
    for (const link of unknownLinks(scene, id, madeUp, result)) space.ways |= wayOf(madeUp, link, level);
    const goOn = (): void => tryMadeUpAddresses(scene, id, visit, content, attempt + 1, heard.add(words));
    if (!settings.noise || memory.recall(Fact.refetched, id)) goOn();
    else lookForNoise(scene, id, visit, content, (found) => found || goOn());
  });
}
