import { extensionOf } from '../../../url/shapes.ts';
import { aliasGroup } from '../aliases/twins.ts';
import { mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Scene, Visit } from '../scene.ts';
import type { Place } from '../url/place.ts';
import { viewGroup } from '../views/evidence.ts';
import { timesSeen } from '../views/view.ts';
import type { Bearing } from './bearing.ts';
import { regionCap } from './budget.ts';
import { announceRegion, extentTag } from './judge.ts';
import { editRegion, regionGroup, type Region } from './regions.ts';

const MOST_ROUNDS = 3;
/** A circle and its samples together get so many times `cycleRun`. */
const CYCLE_CAP = 3;
/** Samples, in multiples of the setting, for all the parameters of a host that might matter on a few pages only. */
const RARE_USE_SAMPLES = 5;

function allowanceOf({ settings }: Scene, region: Region): number {
  const { cycleRun, samples, barrenSteps } = settings;
  if (region.endless) return samples;
  const spent = region.run - region.sampled;
  const circles = region.loopRun >= cycleRun && region.loopRun * 2 > region.run;
  const [most, cap] = circles ? [cycleRun + samples, CYCLE_CAP * cycleRun] : [barrenSteps, regionCap(settings)];
  return Math.max(samples, Math.min(most, cap - spent));
}

/** One sample at a time is followed downward, since breadth-first order never gets to the bottom of a wide, bare tree. */
export function followSample(
  scene: Scene,
  { place, offspring }: Visit,
  { dated, distance }: Bearing,
  region: Region,
): void {
  const { memory, settings } = scene;
  region.sampled++;
  if (region.diver && region.diver !== place.id) return;
  region.diver = 0;
  if (dated || distance >= settings.barrenSteps || region.sampled >= allowanceOf(scene, region)) return;
  const appeal = (link: Place): number => {
    const isNew = link.tokens.some((token) => timesSeen(memory, token) === 0);
    const isFile = extensionOf(link.segments.at(-1) ?? '') !== '' && link.patternId !== place.patternId;
    return 2 * Number(isNew) + Number(isFile && region.sampled % 2 === 0) + mix(link.id, 0) / 2 ** 32;
  };
  const [next] = offspring.toSorted((a, b) => appeal(b) - appeal(a));
  if (!next) return;
  region.diver = next.id;
  memory.note(Fact.sample, next.id);
}

function sampleRegions(scene: Scene): void {
  const { memory, outbox, settings } = scene;
  for (const [id, { holding, rounds }] of memory.regions.entries()) {
    if (holding.length === 0 || rounds > MOST_ROUNDS) continue;
    const region = Object.assign(editRegion(scene, id), { passes: 0, diver: 0 });
    if (outbox.awaits(extentTag(scene, region))) continue;
    const cycle = region.loopRun >= settings.cycleRun;
    const wanted = Math.min(
      cycle ? Math.ceil(settings.samples / 3) : settings.samples,
      allowanceOf(scene, region) - region.sampled,
    );
    if (region.rounds++ > 0 || wanted <= 0) announceRegion(scene, region, true);
    if (wanted <= 0 || region.rounds > MOST_ROUNDS) continue;
    const groups = region.holding.slice(-wanted);
    for (const held of groups) outbox.release(regionGroup(memory, held), Math.floor(wanted / groups.length));
    region.passes = wanted;
  }
}

function sampleParameters(scene: Scene): void {
  const { memory, outbox, settings } = scene;
  const views = memory.views.entries().filter(([, view]) => view.holding);
  const aliases = memory.aliases.entries().filter(([, alias]) => alias.holding && alias.sort === 'choice');
  const doubtful = views.filter(([, view]) => view.copies * 2 > view.fetched).length + aliases.length;
  const share = Math.floor(
    ((doubtful > 2 || views.length > 4 ? 2 : RARE_USE_SAMPLES) * settings.samples) / Math.max(1, doubtful),
  );
  const sample = (gate: { passes: number; sampled: number }, group: string, wanted: number): void => {
    gate.passes = Math.max(0, wanted - gate.sampled);
    gate.sampled += gate.passes;
    if (gate.passes > 0) outbox.release(group, gate.passes);
  };
  const few = Math.min(settings.samples, Math.floor((2 * settings.samples) / Math.max(1, views.length)));
  for (const [id, view] of views)
    sample(
      memory.views.edit(id, () => view),
      viewGroup(scene, id),
      view.copies * 2 > view.fetched ? share : few,
    );
  for (const [id, alias] of aliases)
    sample(
      memory.aliases.edit(id, () => alias),
      aliasGroup(scene, id),
      share,
    );
}

/** With nothing else to do on a host, tries a few of the URLs that are held. */
export function takeSamples(scene: Scene): void {
  sampleRegions(scene);
  sampleParameters(scene);
}
