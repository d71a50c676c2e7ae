// A real site has nothing at a made-up address. A generator has fresh text there, and links that go on.
import { mix } from '../../features/hash.ts';
import { madeUpUrl } from '../../features/made-up-urls.ts';
import { directionOf, formOf, sectionOf, spacesOf } from '../../features/spaces.ts';
import { tokensBeyond } from '../../features/tokens.ts';
import { featuresOf, type Token, type UrlFeatures } from '../../features/url.ts';
import type { ObservedPage } from '../../model/boundary.ts';
import type { HostModel } from '../../model/host.ts';
import type { FetchedPage } from '../../model/page.ts';
import { linksGoOn, refetch } from '../../model/probes.ts';
import { editSpace, type Space, type State } from './space.ts';

/** One made-up address may hit a real page by chance; three do not. */
const MADE_UP_ADDRESSES = 3;
/** Far beyond the highest number seen, since a near neighbour of a real page may well be real too. */
const STEPS_AHEAD = { base: 100_003, perHighest: 100 };
/** A site may accept only multiples of its step, as in `start=20`. A larger gap between two samples is chance. */
const MAX_STRIDE = 100;
/** A segment seen this often is part of the site's structure, such as `/print/`. */
const MIN_FAMILIAR_TIMES = 4;
/** A generator's links may all leave the space by chance, so it takes this many such pages to clear it. */
const MAX_INCONCLUSIVE = 3;

/** A space that is being probed, and the page that set it off. */
export interface Suspect {
  id: number;
  page: FetchedPage;
  state: State;
  host: HostModel;
}

/** Text that changes at every fetch only looks novel. Calls `otherwise` if a second fetch shows none. */
export function probeNoise({ id, page, state, host }: Suspect, otherwise?: () => void): void {
  refetch(host, id, page, (noise, linksChanged) => {
    if (!noise?.words || (linksChanged && noise.words >= (page.content?.fresh.all ?? 0) / 2)) return otherwise?.();
    host.noiseMasks.noise.edit(id, noise);
    Object.assign(editSpace(state, id) ?? {}, { growing: 0 });
  });
}

/** Varies whatever tells the space's latest pages apart. */
function madeUpIn(space: Space, attempt: number): UrlFeatures | undefined {
  const samples = space.samples.map(featuresOf);
  const url = samples[attempt % samples.length];
  const varied = samples.flatMap((other) => (url ? tokensBeyond(url, other) : []));
  if (!url || varied.length === 0) return undefined;
  const gaps = samples.map(({ numbers }) => Math.abs((numbers.at(-1) ?? 0) - (url.numbers.at(-1) ?? 0)));
  const stride = Math.min(...gaps.filter(Boolean));
  const steps = STEPS_AHEAD.base + STEPS_AHEAD.perHighest * Math.max(0, ...samples.flatMap(({ numbers }) => numbers));
  return featuresOf(madeUpUrl(url, varied, (stride <= MAX_STRIDE ? stride : 1) * steps * (attempt + 1), samples));
}

/** Leaves out the made-up page's own translations and views, to which a careless site links for any number. */
function unknownLinks({ page, host }: Suspect, madeUp: UrlFeatures, answer: ObservedPage): UrlFeatures[] {
  const { pages, tokens } = host;
  const onRealPage = new Set(page.links.flatMap(({ key }) => featuresOf(key).tokens.map(({ hash }) => hash)));
  const isKnown = (token: Token): boolean => {
    if (token.inPath) return tokens.timesSeen(token) >= MIN_FAMILIAR_TIMES;
    if (token.kind !== 'word' || onRealPage.has(token.hash) || !tokens.isNew(token)) return true;
    return madeUp.tokens.some(({ value }) => token.value.includes(value));
  };
  const isVariant = (link: UrlFeatures): boolean =>
    !tokensBeyond(madeUp, link).some((token) => tokens.isNew(token)) && tokensBeyond(link, madeUp).every(isKnown);
  return answer.links.map(({ key }) => featuresOf(key)).filter((link) => !pages.isFetched(link) && !isVariant(link));
}

function hasFreshText({ page, host }: Suspect, url: UrlFeatures, { fingerprints }: ObservedPage): boolean {
  if (fingerprints.saysMissing) return false;
  const { fresh } = host.texts.compare({ url, parent: null, view: null }, fingerprints, false);
  return (page.content?.fresh.body ? fresh.body : fresh.all) >= host.settings.payingWords;
}

function markAsGenerated({ id, state, host: { detections } }: Suspect, space: Space): void {
  const [first, ...others] = space.samples.map(featuresOf);
  if (!first) return;
  space.stage = 'generated';
  // The spaces of one folder or script are one trap.
  space.detection = mix(sectionOf(first), 2);
  // Random values fall into several patterns, which are all the generator's.
  if (first.parameters.length > 0 && others.every((other) => formOf(other) === formOf(first))) {
    const varied = others.flatMap((other) => tokensBeyond(first, other));
    space.fixed = first.tokens.filter((token) => !varied.includes(token)).map(({ hash }) => hash);
    state.byForm.set(formOf(first), id);
  }
  const figures = { kind: 'generated-space', fetched: space.fetched, evidence: { probes: MADE_UP_ADDRESSES } } as const;
  const record = detections.open(space.detection, figures.kind, space.entry, figures);
  for (const key of space.samples) detections.addExample(record, key);
  detections.report(record, 'held', true);
}

/** Tries made-up addresses one after another. `texts` has a hash of each answer so far. */
export function probeMadeUpAddresses(suspect: Suspect, texts = new Set<number>()): void {
  const { id, page, state, host } = suspect;
  const space = editSpace(state, id);
  if (space && texts.size === MADE_UP_ADDRESSES) return markAsGenerated(suspect, space);
  const madeUp = space && madeUpIn(space, texts.size);
  if (!madeUp) return;
  host.probe(`space ${id}`, madeUp.key, 'made-up-address', (result) => {
    const current = editSpace(state, id) ?? space;
    const answer = result === 'not-allowed' ? null : result.page;
    // One page for all unknown addresses would look fresh each time, since nothing of a probe is remembered.
    const text = answer?.fingerprints.outline.reduce((sum, hash) => (sum + hash) >>> 0, 0) ?? 0;
    if (!answer || texts.has(text) || !hasFreshText(suspect, madeUp, answer)) return void (current.stage = 'cleared');
    const inside = unknownLinks(suspect, madeUp, answer).filter((link) => spacesOf(link).includes(id));
    if (!linksGoOn(host, madeUp, inside)) {
      if (state.inconclusive.increment(id) >= MAX_INCONCLUSIVE) current.stage = 'cleared';
      return;
    }
    for (const link of inside) current.directions |= directionOf(madeUp, link, spacesOf(page.url).indexOf(id));
    const next = (): void => probeMadeUpAddresses(suspect, texts.add(text));
    if (host.settings.noise && !host.noiseMasks.refetched.has(id)) probeNoise(suspect, next);
    else next();
  });
}
