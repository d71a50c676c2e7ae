import { addExample, announce, detectionId, openDossier } from '../dossier.ts';
import { isServedFromFile } from '../copies/noise.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Approach, Objection, Scene, Visit } from '../scene.ts';
import { placeOf, type Place } from '../url/place.ts';
import { ceilingGroup } from '../yield/judge.ts';
import { branchOf, formOf, Level, sharedLevels, spacesOf, Way, wayOf, type Space } from './spaces.ts';
import { lookForNoise, spaceGroup, tryMadeUpAddresses } from './trial.ts';

const WINDOW = 16;
const THIN_WORDS = 60;
/** A space is flagged only if it has so many branches; otherwise the one below it is the better suspect. */
const BRANCHES = { host: 8, other: 3 };
const SAMPLES = 3;

const emptyWindow = (): Space['window'] => ({ fetched: 0, paid: 0, fertile: 0, thin: 0, links: 0 });

/** Samples come from different branches, so that one generator cannot answer for its honest neighbours. */
function noteBranch(space: Space, place: Place, level: number): void {
  const branch = branchOf(place, level);
  if (branch === 0) return;
  const others = space.samples.filter((key) => branchOf(placeOf(key), level) !== branch);
  space.samples = [...others.slice(1 - SAMPLES), place.key];
  if (space.branches.length < BRANCHES.host && !space.branches.includes(branch)) space.branches.push(branch);
}

function flag(scene: Scene, id: number, space: Space, standing: 'flagged' | 'held', changed: boolean): void {
  const dossier = openDossier(scene, id, 'doubtful', space.entry);
  for (const key of space.samples) addExample(dossier, key);
  announce(
    scene,
    Object.assign(dossier, { fetched: space.fetched, evidence: { ceiling: scene.settings.ceiling } }),
    standing,
    changed,
  );
}

/** Of the spaces that grow together, the operator is told of the widest. */
function isDoubtful({ settings }: Scene, space: Space, level: number): boolean {
  const broad = space.branches.length >= (level === Level.host ? BRANCHES.host : BRANCHES.other);
  return broad && space.growing >= Math.min(settings.flagAfter, settings.ceiling / 2);
}

/** Called at the end of each window. Returns whether it has raised a suspicion, which spares the wider spaces. */
function examine(scene: Scene, visit: Visit, id: number, space: Space): boolean {
  const { memory, settings } = scene;
  const { fetched, paid, fertile, thin, links } = space.window;
  const branching = links >= 1.5 * fetched && fertile >= fetched / 4 && paid >= fetched / 2;
  const chained = fertile >= fetched * 0.8;
  const steady = paid >= fetched / 2 && links >= fetched * 0.75;
  space.growing =
    branching || chained || (steady && space.growing >= WINDOW * 8)
      ? space.growing + fetched
      : Math.floor(space.growing * 0.9) - WINDOW;
  space.growing = Math.max(0, space.growing);
  space.window = emptyWindow();
  if (space.stage !== 'watched' || !settings.probes || space.samples.length < 2) return false;
  const { content, place } = visit;
  if (!content || !(branching || chained)) return false;
  const dated = place.dated || content.fingerprints.dated;
  const mostlyTemplate = thin >= fetched * 0.8 && (dated || (branching && space.growing >= settings.suspectAfter));
  if (
    mostlyTemplate &&
    settings.noise &&
    !content.masked &&
    !isServedFromFile(visit.observation.headers) &&
    !memory.recall(Fact.refetched, id)
  )
    lookForNoise(scene, id, visit, content);
  else if (settings.generatedSpaces && space.growing >= settings.suspectAfter * (branching ? 1 : 2))
    tryMadeUpAddresses(scene, id, visit, content);
  else return false;
  return true;
}

/** Watches for spaces whose pages all pay and all lead to more of their kind. */
export function observeGrowth(scene: Scene, visit: Visit, paid: boolean): void {
  const { place, trail, content, offspring } = visit;
  if (!trail || visit.observation.redirect) return;
  const within = sharedLevels(place, trail.from);
  const spaces = spacesOf(place);
  const linkLevels = offspring.map((link) => sharedLevels(place, link));
  let suspected = false;
  for (let level: number = Level.pattern; level >= 0; level--) {
    const id = spaces[level] ?? 0;
    const links = linkLevels.filter((bits) => bits & (1 << level)).length;
    if (links === 0 && !(within & (1 << level))) continue;
    const space = scene.memory.spaces.edit(id, () => ({
      stage: 'watched',
      entry: trail.from.key,
      dossier: id,
      fetched: 0,
      window: emptyWindow(),
      growing: 0,
      branches: [],
      samples: [],
      ways: Way.across,
    }));
    const { window } = space;
    space.fetched++;
    window.fetched++;
    if (paid) {
      window.paid++;
      window.links += links;
      window.fertile += Number(links > 0);
      window.thin += Number(
        content !== null &&
          content.fresh.all <= THIN_WORDS &&
          content.words - content.fresh.all >= content.fresh.all / 4,
      );
      if (links > 0) noteBranch(space, place, level);
    }
    // A window ends on a page that a trial can start from.
    if (window.fetched >= 2 * WINDOW || (window.fetched >= WINDOW && paid && links > 0)) {
      if (suspected) space.window = emptyWindow();
      else suspected = examine(scene, visit, id, space);
    }
  }
}

/** The generator behind a script whose addresses have the form of both these. */
function generatorOfForm({ memory }: Scene, from: Place, to: Place): Space | undefined {
  if (to.parameters.length === 0) return undefined;
  const form = formOf(to);
  const space = memory.spaces.get(memory.recall(Fact.generatedForm, form));
  const fits = ({ tokens }: Place): boolean =>
    space?.fixed?.every((fixed) => tokens.some(({ hash }) => hash === fixed)) ?? false;
  if (!space || !fits(to) || formOf(from) !== form || !fits(from)) return undefined;
  // A random value is now and then all digits, but two in a row of another kind are the site's own pages.
  const samples = space.samples.map(placeOf);
  const looksGenerated = ({ tokens }: Place): boolean =>
    tokens.every(({ kind }, index) => samples.some((sample) => sample.tokens[index]?.kind === kind));
  return looksGenerated(from) || looksGenerated(to) ? space : undefined;
}

function holdGenerated(scene: Scene, place: Place, space: Space): Objection {
  const dossier = openDossier(scene, space.dossier, 'generated-space', space.entry);
  if (addExample(dossier, place.key)) announce(scene, dossier, 'held', true);
  const detection = detectionId(scene.memory, space.dossier);
  return { hold: { hold: true, reason: 'generated', evidence: dossier.evidence, group: spaceGroup(scene), detection } };
}

/** Holds what a generated space leads to, and what a doubtful one leads to past the ceiling. */
export function judgeGrowth(scene: Scene, { place, trail }: Approach, fetching: boolean): Objection | undefined {
  const { memory, settings } = scene;
  if (!trail || memory.spaces.size === 0) return undefined;
  const generator = settings.generatedSpaces ? generatorOfForm(scene, trail.from, place) : undefined;
  if (generator) return holdGenerated(scene, place, generator);
  const within = sharedLevels(place, trail.from);
  let flagged = false;
  for (const [level, id] of spacesOf(place).entries()) {
    const space = memory.spaces.get(id);
    // A generator's addresses may fall into several patterns, which lead to one another.
    if (!space || !(within & (level === Level.host ? 1 : ~1))) continue;
    const detection = detectionId(memory, space.dossier);
    if (space.stage === 'generated' && settings.generatedSpaces) {
      // Real sections may stand within a generator's reach. Where links go as its own never do, they get their own trial.
      if (!(space.ways & wayOf(trail.from, place, level))) continue;
      return holdGenerated(scene, place, space);
    }
    if (flagged || !(isDoubtful(scene, space, level) || memory.dossiers.get(id)?.kind === 'doubtful')) continue;
    flagged = true;
    const reached = space.fetched >= settings.ceiling && space.growing > 0;
    flag(scene, id, space, reached ? 'held' : 'flagged', fetching && space.fetched % 100 === 0);
    if (reached)
      return {
        hold: {
          hold: true,
          reason: 'ceiling',
          evidence: { ceiling: settings.ceiling },
          group: ceilingGroup(scene),
          detection,
        },
      };
  }
  return undefined;
}
