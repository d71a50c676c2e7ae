import type { TrapKind } from '../../../../shared/codes/traps.ts';
import { creditAlias } from '../aliases/learn.ts';
import { amend } from '../dossier.ts';
import { sectionOf } from '../generated/spaces.ts';
import { hashText, mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import { counterOf, INDEX_SLOT, isParameter } from '../url/place.ts';
import { creditView, isFamiliar } from '../views/evidence.ts';
import { notePlainPage, timesSeen } from '../views/view.ts';
import { isAffordable, isGood, type Bearing } from './bearing.ts';
import { choiceId } from './combinations.ts';
import { kindOfCycle, listingOf } from './cycles.ts';
import { MANY_CHOICES, offersFilters } from './pay.ts';
import {
  editPattern,
  editRegion,
  findRegion,
  isPickedFromGrid,
  merge,
  renewRegion,
  settleRegion,
  type Region,
} from './regions.ts';
import { followSample } from './sampling.ts';
import { stepsSkipped } from './strides.ts';

const LONGEST_CLIMB = 256;
const LONGEST_NOTICE_WORDS = 11;

function renewPattern(scene: Scene, id: number, counter: number, outcome: 'paid' | 'led'): void {
  const pattern = editPattern(scene, id);
  pattern[outcome]++;
  Object.assign(pattern, { run: 0, deadEnds: 0, highest: Math.max(pattern.highest, counter) });
}

/** Credit climbs the chain of barren pages that led to one that paid. */
function climb(scene: Scene, fromId: number): void {
  const { memory } = scene;
  for (
    let id = fromId, steps = 0;
    id && steps < LONGEST_CLIMB && !isGood(memory, id);
    id = memory.recall(Fact.parent, id), steps++
  ) {
    memory.note(Fact.led, id);
    renewPattern(scene, memory.recall(Fact.pattern, id), memory.recall(Fact.number, id), 'led');
    renewRegion(scene, memory.recall(Fact.region, id));
    creditAlias(scene, id);
    creditView(scene, id);
  }
}

/** A URL that was first met on a barren page is no longer in doubt once a paying page links to it too. */
function vouchForLinks({ memory }: Scene, { observation }: Visit): void {
  if (memory.regions.size === 0) return;
  for (const { key } of observation.page?.links ?? []) {
    const id = hashText(key);
    if (memory.recall(Fact.doubted, id)) memory.note(Fact.doubted, id, 2);
  }
}

/** Deep among filters, the first new line is their notice that nothing matches. A second would be something else. */
function isFirstNotice(
  { memory, settings }: Scene,
  { content }: Visit,
  { region, recombined, vouched }: Bearing,
): boolean {
  if (!region || !content || !recombined || vouched || content.fresh.body > LONGEST_NOTICE_WORDS) return false;
  return region.run >= settings.barrenRun / 2 && memory.count(Fact.thinPay, region.id) === 1;
}

export function accountPaid(scene: Scene, visit: Visit, bearing: Bearing): void {
  const { place, trail } = visit;
  editPattern(scene, place.patternId).fetched++;
  scene.memory.note(Fact.paid, place.id);
  notePlainPage(scene.memory, place);
  if (isFirstNotice(scene, visit, bearing)) return;
  renewPattern(scene, place.patternId, counterOf(place, trail?.from), 'paid');
  if (bearing.region && (!bearing.vouched || bearing.step || scene.memory.recall(Fact.sample, place.id)))
    renewRegion(scene, bearing.region.id);
  if (bearing.region && bearing.looping) editRegion(scene, bearing.region.id).honest++;
  if (trail) climb(scene, trail.from.id);
  vouchForLinks(scene, visit);
}

function kindOfPage(
  scene: Scene,
  visit: Visit,
  { dated, recombined, step, pattern }: Bearing,
  looping: boolean,
): TrapKind {
  const offersChoices = recombined && visit.place.repeats === 'query' && visit.offspring.length >= MANY_CHOICES;
  if (looping && !offersChoices) return kindOfCycle(scene, visit);
  if (dated || visit.content?.fingerprints.dated) return 'calendar';
  if (visit.view?.pair && visit.offspring.length < MANY_CHOICES && visit.content?.repeated) return 'views';
  if (
    visit.view &&
    isFamiliar(scene, visit.view) &&
    (visit.offspring.length < 3 || !recombined || (visit.content?.repeated ?? 0) > 0 || visit.view.pair)
  )
    return 'views';
  if (recombined && !(step && visit.offspring.length === 1)) return 'facets';
  if (!step) return 'barren';
  const counts = visit.place.tokens.some(({ kind, value }) => kind === 'number' && value.length < 7);
  const hadRealPages = Boolean(pattern?.led) || ((pattern?.paid ?? 0) > 1 && !visit.content?.masked);
  return visit.content?.copyOf && !(counts && hadRealPages) ? 'near-copies' : 'endless-pager';
}

/** Filters in the path make a pattern each. They are one trap once their words turn up in one address. */
function joinByWords(scene: Scene, visit: Visit, region: Region, recombined: boolean): Region {
  const { memory } = scene;
  const { place } = visit;
  const numbersAreChoices = recombined && offersFilters(visit);
  return place.tokens.reduce((joined, token) => {
    const isChoice = token.kind === 'word' || (numbersAreChoices && token.kind === 'number' && isParameter(token));
    if (!isChoice || token.slot === INDEX_SLOT) return joined;
    const subject = choiceId(memory, place, token);
    const isFirst = token.inPath
      ? timesSeen(memory, token) === 0
      : recombined && !memory.recall(Fact.wordRegion, subject);
    if (isFirst) memory.note(Fact.wordRegion, subject, joined.id);
    const other = recombined ? findRegion(scene, memory.recall(Fact.wordRegion, subject)) : undefined;
    return other && other !== joined ? merge(scene, other, joined) : joined;
  }, region);
}

/** The front pages of a site's sections share a pattern, `/{name}/` or `?mod={any}`, but must not share a budget. */
function opensSection({ memory }: Scene, { place, view }: Visit, { vouched }: Bearing): boolean {
  const [name, ...more] = place.tokens.filter(({ value }) => !/^(?:index|default)\./.test(value));
  return vouched && !view && more.length === 0 && name?.kind === 'word' && timesSeen(memory, name) === 0;
}

/** Circles that show one page, or one listing within a section, are one trap wherever they were entered. */
function joinByText(scene: Scene, visit: Visit, { fingerprints, digest }: Content, region: Region): Region {
  const listing = listingOf(visit);
  const texts = [fingerprints.notice, digest, listing && mix(listing, sectionOf(visit.place))];
  return texts.filter(Boolean).reduce((joined, text) => {
    const other = findRegion(scene, scene.memory.recall(Fact.textRegion, text));
    if (!other) scene.memory.note(Fact.textRegion, text, joined.id);
    return other && other !== joined ? merge(scene, other, joined) : joined;
  }, region);
}

/** Charges a barren fetch to its region, which is returned. */
export function accountBarren(scene: Scene, visit: Visit, bearing: Bearing, looping: boolean): Region | undefined {
  const { memory } = scene;
  const { place, trail, offspring, content, observation } = visit;
  const pattern = editPattern(scene, place.patternId);
  const deadEnd = offspring.length === 0 || observation.redirect !== null;
  pattern.fetched++;
  pattern.run++;
  pattern.deadEnds += Number(deadEnd);
  if (bearing.step && content) pattern.dated = content.fingerprints.dated;
  if (place.dated && trail?.dated && !bearing.step) pattern.picked++;
  if (trail) memory.note(Fact.parent, place.id, trail.from.id);
  if (trail && bearing.skipped) memory.note(Fact.skipped, place.id, stepsSkipped(memory, trail.from, place));
  memory.note(Fact.number, place.id, counterOf(place, trail?.from));
  const sample = memory.recall(Fact.sample, place.id) > 0;
  if (deadEnd && !looping && !sample && isAffordable(visit, bearing) && !(visit.view && isFamiliar(scene, visit.view)))
    return bearing.region;

  const opens = !deadEnd && opensSection(scene, visit, bearing);
  const regionId = opens ? place.id : (bearing.region?.id ?? (pattern.region || place.patternId));
  let region = editRegion(scene, regionId, trail?.from.key);
  if (!opens && (!deadEnd || !bearing.region || (place.dated && trail?.dated)))
    region = settleRegion(scene, place, region);
  region = joinByWords(scene, visit, region, bearing.recombined);
  const spreads = offspring.length > (place.repeats === 'query' ? 0 : 1);
  if (looping && content && spreads) region = joinByText(scene, visit, content, region);
  memory.note(Fact.region, place.id, region.id);
  region.fetched++;
  region.run++;
  // Those that were known to be in a circle were counted when they were requested.
  if (looping && !bearing.looping) region.loopRun++;
  if (isPickedFromGrid(memory.patterns.get(region.walk)) && place.patternId !== region.walk && bearing.step)
    Object.assign(region, { walk: 0, walkRun: 0 });
  if (bearing.step && !looping && !bearing.recombined) region.walk ||= place.patternId;
  if (region.walk === place.patternId) region.walkRun++;
  const kind = kindOfPage(scene, visit, bearing, looping);
  region.votes[kind] = (region.votes[kind] ?? 0) + 1;
  if (sample) followSample(scene, visit, bearing, region);
  amend(scene, region.dossier, { fetched: region.fetched });
  return region;
}
