import type { Facts } from '../../../../shared/codes/phrases.ts';
import type { TrapKind } from '../../../../shared/codes/traps.ts';
import { addExample, announce, detectionId, openDossier, type Dossier } from '../dossier.ts';
import { goOn } from '../generated/trial.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Approach, Objection, Scene } from '../scene.ts';
import { madeUpAddress } from '../url/made-up.ts';
import { isYear, placeOf, tokensBeyond, type Place } from '../url/place.ts';
import type { Bearing } from './bearing.ts';
import { isKnownFinite, isWithinBudget, mayBeFinite } from './budget.ts';
import { editPattern, editRegion, regionGroup, releaseRegion, type Region } from './regions.ts';

/** A made-up address lies so many steps ahead, which bounds what a mistaken "finite" can cost. */
const STEPS_AHEAD = 10_000;
/** What may be a year keeps its four digits, or a calendar's route would refuse it and seem to have an end. */
const YEARS_AHEAD = 5000;
const MOST_PROBES = 4;

export function kindOfRegion({ votes }: Region): TrapKind {
  const { barren = 0, ...telling } = votes;
  // A wiki's forms combine their parameters too.
  if (telling.facets && telling.facets < 6 * (telling.views ?? 0)) telling.facets = 0;
  const [kind, count] = (Object.entries(telling) as [TrapKind, number][]).sort((a, b) => b[1] - a[1])[0] ?? [
    'barren',
    0,
  ];
  return count * 4 >= barren ? kind : 'barren';
}

export function figuresOf({ run, loopRun, sampled }: Region): Facts {
  return { barren: Math.max(run, loopRun), sampled };
}

export const extentTag = ({ memory }: Scene, region: Region): string => `${memory.name} extent ${region.id}`;

/** Pages that bring no new words may still be real, if the site knows where they end. */
function probeExtent(scene: Scene, approach: Approach, bearing: Bearing, region: Region): void {
  const { memory, outbox, settings } = scene;
  const { place, trail } = approach;
  if (!trail || !settings.probes || region.probes >= MOST_PROBES || !mayBeFinite(approach, bearing)) return;
  if ((bearing.step ? bearing.pattern : region)?.extent !== 'unknown' || outbox.awaits(extentTag(scene, region)))
    return;
  const varied = tokensBeyond(place, trail.from);
  if (varied.length === 0) return;
  const stride = bearing.step
    ? Math.max(1, ...place.numbers.map((value, index) => Math.abs(value - (trail.from.numbers[index] ?? value))))
    : 1;
  const mayBeYear = place.numbers.length === 1 && place.numbers.some(isYear) && stride === 1;
  const madeUp = placeOf(madeUpAddress(place, varied, mayBeYear ? YEARS_AHEAD : stride * STEPS_AHEAD));
  const isUnknown = (link: Place): boolean =>
    (link.patternId === madeUp.patternId || link.key.startsWith(madeUp.key)) && !memory.recall(Fact.pattern, link.id);
  outbox.probe(memory, { url: madeUp.key, purpose: 'made-up-address', tag: extentTag(scene, region) }, (result) => {
    const answered = result !== 'not-allowed' && result.status !== null && result.status < 500 && result.status !== 429;
    const links = (answered ? (result.page?.links ?? []) : []).map(({ key }) => placeOf(key));
    const current = editRegion(scene, region.id);
    // Where one kind of address went on without end, another must do more than lead elsewhere.
    const isDoubted = current.endless && links.some((link) => !memory.recall(Fact.pattern, link.id));
    const finite = answered && !isDoubted && !goOn(scene, madeUp, links.filter(isUnknown));
    current.endless ||= answered && !finite;
    current.probes++;
    (bearing.step ? editPattern(scene, place.patternId) : current).extent = finite ? 'finite' : 'endless';
    if (finite) releaseRegion(scene, current);
    else announceRegion(scene, current);
  });
}

/** `page={n>40}` spares the pages of a pager that were real. */
function pastTheEnd({ place, trail }: Approach, { pattern, step }: Bearing): string[] {
  if (!step || !trail || !pattern) return [];
  const counter = tokensBeyond(place, trail.from).findLast(({ kind }) => kind === 'number');
  if (!counter) return [];
  const named = Math.max(...['?', '&'].map((mark) => place.pattern.indexOf(`${mark}${counter.slot}=`)));
  const at = counter.inPath ? place.pattern.lastIndexOf('{n}') : place.pattern.indexOf('{n}', named);
  return at < 0 ? [] : [`${place.pattern.slice(0, at)}{n>${pattern.highest}}${place.pattern.slice(at + 3)}`];
}

function fileRegion(scene: Scene, region: Region): Dossier {
  const dossier = openDossier(scene, region.dossier, 'barren', region.entry);
  const kind = kindOfRegion(region);
  // What is known of views is more telling than a count.
  if (dossier.kind === 'views' && kind !== 'facets') return Object.assign(dossier, { fetched: region.fetched });
  return Object.assign(dossier, {
    kind: kind === 'views' ? 'barren' : kind,
    fetched: region.fetched,
    evidence: figuresOf(region),
  });
}

export function announceRegion(scene: Scene, region: Region, changed = false): void {
  const dossier = fileRegion(scene, region);
  if (dossier.examples.length > 0) announce(scene, dossier, 'held', changed);
}

/** A finite region is crawled to its end, or to the ceiling. */
function judgeFinite(scene: Scene, { place }: Approach, region: Region): Objection | undefined {
  const { ceiling, flagAfter } = scene.settings;
  if (region.run < Math.min(flagAfter, ceiling / 2)) return undefined;
  const dossier = Object.assign(openDossier(scene, region.dossier, 'doubtful', region.entry), {
    kind: 'doubtful',
    fetched: region.fetched,
    evidence: { ceiling },
  });
  announce(
    scene,
    dossier,
    region.run < ceiling ? 'flagged' : 'held',
    addExample(dossier, place.key) || region.fetched % 100 === 0,
  );
  if (region.run < ceiling) return undefined;
  return {
    hold: {
      hold: true,
      reason: 'ceiling',
      evidence: { ceiling },
      group: ceilingGroup(scene),
      detection: detectionId(scene.memory, dossier.id),
    },
  };
}

export const ceilingGroup = ({ memory }: Scene): string => `ceiling ${memory.name}`;

/** Holds a URL whose region has spent its budget. */
export function judgeYield(scene: Scene, approach: Approach, bearing: Bearing): Objection | undefined {
  const { memory, outbox, settings } = scene;
  if (!bearing.region) return undefined;
  if (isKnownFinite(approach, bearing, bearing.region)) return judgeFinite(scene, approach, bearing.region);
  if (isWithinBudget(scene, approach, bearing, bearing.region)) return undefined;
  const region = editRegion(scene, bearing.region.id);
  if (!region.holding.includes(region.id)) region.holding.push(region.id);
  probeExtent(scene, approach, bearing, region);
  const dossier = fileRegion(scene, region);
  const changed = addExample(dossier, approach.place.key);
  if (dossier.kind === 'endless-pager' || dossier.kind === 'near-copies')
    dossier.hints = pastTheEnd(approach, bearing).concat(dossier.hints).slice(0, 1);
  // A leap is held long before its calendar has shown itself to be barren.
  const spent = bearing.looping || region.run >= settings.barrenSteps - 1;
  if (spent && !outbox.awaits(extentTag(scene, region))) announceRegion(scene, region, changed);
  const reason = bearing.looping ? 'cycle' : 'barren';
  return {
    hold: {
      hold: true,
      reason,
      evidence: figuresOf(region),
      group: regionGroup(memory, region.id),
      detection: detectionId(memory, dossier.id),
    },
    gate: region,
  };
}
