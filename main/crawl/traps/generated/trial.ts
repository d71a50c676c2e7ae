import { withoutIdle } from '../aliases/evidence.ts';
import { weighContent } from '../content.ts';
import { refetch } from '../copies/noise.ts';
import { addExample, announce, openDossier } from '../dossier.ts';
import { mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Observation } from '../model/boundary.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import { areScattered, leadsOnward, madeUpAddress } from '../url/made-up.ts';
import { placeOf, tokensBeyond, type Place, type Token } from '../url/place.ts';
import { timesSeen } from '../views/view.ts';
import { formOf, sectionOf, spacesOf, wayOf, type Space } from './spaces.ts';

const MADE_UP_ADDRESSES = 3;
const STEPS_AHEAD = 100_003;
const FAMILIAR = 4;
const MOST_MISTRIALS = 3;

type ProbedPage = NonNullable<Observation['page']>;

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

/** A careless site answers any number, and links to that page's translations and views as it does for a real one.
 * `offered`: the tokens in the links of a real one. */
function isVariantOf({ memory }: Scene, madeUp: Place, link: Place, offered: Set<number>): boolean {
  const keepsName = tokensBeyond(madeUp, link).every((token) => timesSeen(memory, token) > 0);
  const isKnown = (token: Token): boolean =>
    token.inPath
      ? timesSeen(memory, token) >= FAMILIAR
      : token.kind !== 'word' ||
        offered.has(token.hash) ||
        timesSeen(memory, token) > 0 ||
        madeUp.tokens.some(({ value }) => token.value.includes(value));
  return keepsName && tokensBeyond(link, madeUp).every(isKnown);
}

function unknownLinks(scene: Scene, { observation }: Visit, madeUp: Place, { links }: ProbedPage): Place[] {
  const offered = new Set(observation.page?.links.flatMap(({ key }) => placeOf(key).tokens.map(({ hash }) => hash)));
  return links
    .map(({ key }) => placeOf(key))
    .filter((link) => !scene.memory.recall(Fact.pattern, link.id) && !isVariantOf(scene, madeUp, link, offered));
}

function hasFreshText(scene: Scene, madeUp: Place, { fingerprints }: ProbedPage, usual: Content): boolean {
  if (fingerprints.saysMissing) return false;
  const { fresh } = weighContent(scene, { place: madeUp, trail: null, view: null, offspring: [] }, fingerprints);
  return (usual.fresh.body > 0 ? fresh.body : fresh.all) >= scene.settings.payingWords;
}

/** Whether the unknown links of a made-up page lead further than back to the pages that exist. */
export function goOn(scene: Scene, madeUp: Place, links: Place[]): boolean {
  return (
    links.some((link) => leadsOnward(withoutIdle(scene, madeUp), withoutIdle(scene, link))) ||
    areScattered(madeUp, links)
  );
}

function convict(scene: Scene, id: number, space: Space): void {
  const [first, ...others] = space.samples.map(placeOf);
  if (!first) return;
  space.stage = 'generated';
  // The spaces of one folder or script are one trap.
  space.dossier = mix(sectionOf(first), 2);
  // Random values fall into several patterns, which are all the generator's.
  if (first.parameters.length > 0 && others.every((other) => formOf(other) === formOf(first))) {
    const varied = others.flatMap((other) => tokensBeyond(first, other));
    space.fixed = first.tokens.filter((token) => !varied.includes(token)).map(({ hash }) => hash);
    scene.memory.note(Fact.generatedForm, formOf(first), id);
  }
  const dossier = openDossier(scene, space.dossier, 'generated-space', space.entry);
  for (const key of space.samples) addExample(dossier, key);
  Object.assign(dossier, { kind: 'generated-space', fetched: space.fetched, evidence: { probes: MADE_UP_ADDRESSES } });
  announce(scene, dossier, 'held', true);
}

/** An honest site has nothing at a made-up address. A generator has fresh text, and links that go on. */
export function tryMadeUpAddresses(
  scene: Scene,
  id: number,
  visit: Visit,
  content: Content,
  heard = new Set<number>(),
): void {
  const { memory, outbox, settings } = scene;
  const space = editSpace(scene, id);
  if (!space) return;
  if (heard.size === MADE_UP_ADDRESSES) return convict(scene, id, space);
  const madeUp = madeUpIn(space, heard.size);
  if (!madeUp) return;
  outbox.probe(memory, { url: madeUp.key, purpose: 'made-up-address', tag: `${memory.name} space ${id}` }, (result) => {
    const current = editSpace(scene, id) ?? space;
    const page = result === 'not-allowed' ? null : result.page;
    // One page for all unknown addresses is fresh to us each time, since nothing of a probe is remembered.
    const text = page?.fingerprints.outline.reduce((sum, hash) => (sum + hash) >>> 0, 0) ?? 0;
    if (!page || heard.has(text) || !hasFreshText(scene, madeUp, page, content))
      return void (current.stage = 'cleared');
    const inside = unknownLinks(scene, visit, madeUp, page).filter((link) => spacesOf(link).includes(id));
    if (!goOn(scene, madeUp, inside)) {
      // A generator's links may all have left the space by chance.
      if (memory.count(Fact.mistrial, id) >= MOST_MISTRIALS) current.stage = 'cleared';
      return;
    }
    const level = spacesOf(visit.place).indexOf(id);
    for (const link of inside) current.ways |= wayOf(madeUp, link, level);
    const next = (): void => tryMadeUpAddresses(scene, id, visit, content, heard.add(text));
    if (!settings.noise || memory.recall(Fact.refetched, id)) next();
    else lookForNoise(scene, id, visit, content, (found) => found || next());
  });
}
