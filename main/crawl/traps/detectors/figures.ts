import { daysBetween } from '../features/dates.ts';
import { madeUpUrl } from '../features/made-up-urls.ts';
import type { Noise } from '../features/noise.ts';
import { familyOf, sectionOf } from '../features/spaces.ts';
import { tokensBeyond } from '../features/tokens.ts';
import { featuresOf, numbersOf, type UrlFeatures } from '../features/url.ts';
import type { Observation, ObservedPage } from '../model/boundary.ts';
import type { TrapDetector } from '../model/detector.ts';
import { Standing } from '../model/figures.ts';
import type { HostModel } from '../model/host.ts';
import { hasText, type TextPage } from '../model/page.ts';
import { isStaticFile, linksGoOn, refetch } from '../model/probes.ts';
import { SavedState } from '../state/tables.ts';

/** The pages of a pattern, novel by their figures alone, at which it is probed. An answer may mislead by chance. */
const PROBED_PAGES = [3, 40, 400];
/** A multiple of any usual step, and far beyond the numbers seen. */
const MADE_UP_DISTANCE = 1_200_000;
/** Bounds the second fetches in a section that has many patterns. */
const MAX_EARLY_REFETCHES = 3;
/** This many cells that change by themselves are a column of counters, which no mask can follow from page to page. */
const MIN_LIVE_CELLS = 3;
/** More changing readings than the lengths of months or the like can explain. */
const MIN_SERIES_PAGES = 10;
/** A day's reading differs from the one before at least this often, and a clock or a count of events does not. */
const MIN_CHANGING_SHARE = 1 / 3;
const DAYS_A_WEEK = 7;
const DECIMAL = /^-?\d+\.\d+(?:(?:,|%2C)-?\d+\.\d+)?$/;

class State extends SavedState {
  /** Of a `familyOf`: its pages that had other figures and no new words, and the latest of them. */
  readonly pages = this.tables.counter('pages');
  readonly latest = this.tables.map('latest');
  /** Of a pattern: the reading of the latest such page. */
  readonly readings = this.tables.map('readings');
  /** Of a section: the patterns whose first such page was fetched again. */
  readonly early = this.tables.counter('early');
  /** Patterns that have no figures at a made-up address. */
  readonly bounded = this.tables.set('bounded');
}

/** A coordinate has a range, so it gets other decimals and not a higher value. */
function madeUpLike({ url, newLinks }: TextPage, other: UrlFeatures): { madeUp: UrlFeatures; isFar: boolean } {
  const varied = tokensBeyond(url, other);
  const numbers = varied.filter(({ kind }) => kind === 'number' || kind === 'date');
  const decimal = numbers.find(({ value }) => DECIMAL.test(value));
  if (decimal) {
    const moved = decimal.value.replace(/\.(\d)/, (_, digit: string) => `.${(Number(digit) + 4) % 10}37`);
    const at = url.key.lastIndexOf(decimal.value);
    return { madeUp: featuresOf(url.key.slice(0, at) + url.key.slice(at).replace(decimal.value, moved)), isFar: false };
  }
  // Only the largest number is moved: a small one may be an exponent, and make the formula overflow.
  const largest = numbers.toSorted((a, b) => Math.max(...numbersOf(b)) - Math.max(...numbersOf(a))).slice(0, 1);
  const neighbours = [other, ...newLinks.filter((link) => familyOf(link) === familyOf(url))];
  const madeUp = madeUpUrl(url, largest.length > 0 ? largest : varied, MADE_UP_DISTANCE, neighbours);
  return { madeUp: featuresOf(madeUp), isFar: true };
}

/** A server that fails or is busy has not said whether the page exists. */
const hasNoFigures = ({ status, page }: Pick<Observation, 'status' | 'page'>): boolean =>
  status !== null &&
  status < 500 &&
  status !== 429 &&
  !page?.fingerprints.figures.length &&
  !page?.fingerprints.loneTime;

/** A real series has no figures at an address that nobody links to, or at least no link that goes further. */
function probeMadeUpAddress(state: State, page: TextPage, other: UrlFeatures, host: HostModel): void {
  const { url, content } = page;
  const { madeUp, isFar } = madeUpLike(page, other);
  const isComputed = ({ fingerprints, links }: ObservedPage): boolean => {
    const { figures } = host.texts.compare({ url: madeUp, parent: null, view: null }, fingerprints, false);
    if (!figures.areNew || 2 * figures.rows < content.figures.rows) return false;
    const isUnknown = (link: UrlFeatures): boolean => sectionOf(link) === sectionOf(url) && !host.pages.isFetched(link);
    const unknown = links.map(({ key }) => featuresOf(key)).filter(isUnknown);
    const alike = unknown.filter(
      (link) => !tokensBeyond(link, madeUp).some(({ kind }) => kind === 'word' && link.patternId !== madeUp.patternId),
    );
    const moving = alike.filter((link) => link.numbers.join() !== madeUp.numbers.join() || madeUp.numbers.length === 0);
    return isFar
      ? linksGoOn(host, madeUp, moving)
      : moving.some((link) => !page.links.some(({ key }) => key === link.key));
  };
  host.probe(`figures ${familyOf(url)}`, madeUp.key, 'made-up-address', (result) => {
    const answer = result === 'not-allowed' ? null : result.page;
    host.figures.setStanding(url, answer && isComputed(answer) ? Standing.computed : Standing.content);
    if (result !== 'not-allowed' && hasNoFigures(result)) state.bounded.add(url.patternId);
  });
}

const isMostlyNoise = ({ spots }: Noise, rows: number): boolean =>
  2 * spots.length >= rows || spots.filter(({ bodyWords }) => bodyWords === 0).length >= MIN_LIVE_CELLS;

/** A counter that no rule knows makes every copy of a page look new. */
function probeNoise(page: TextPage, host: HostModel, onSteady: () => void): void {
  const { url, content } = page;
  const judge = (noise: Noise | undefined): void =>
    noise && isMostlyNoise(noise, content.figures.rows) ? host.figures.setStanding(url, Standing.noise) : onSteady();
  if (!host.settings.noise || host.noiseMasks.refetched.has(url.patternId)) return judge(host.noiseMasks.at(url));
  refetch(host, url.patternId, page, (noise) => {
    if (!noise) return onSteady();
    host.noiseMasks.noise.edit(url.patternId, noise);
    host.parameters.discountNoise();
    judge(noise);
  });
}

/** A day's reading may be one of a few, such as a wind force. It is then not new, but still not the last one. */
function isOtherReading({ readings }: State, { url, parent, content }: TextPage): boolean {
  const days = parent ? daysBetween(parent.url, url) : 0;
  const { reading } = content.figures;
  return days > 0 && days <= DAYS_A_WEEK && reading !== 0 && reading !== readings.get(url.patternId);
}

/**
 * Finds out whether a pattern's figures are content, or change by themselves, or are computed from any address.
 * It holds nothing: without its figures, a computed space is redundant, and `yield` holds it.
 */
export const figures: TrapDetector<State> = {
  name: 'figures',
  initial: (tables) => new State(tables),
  observe(state, page, host) {
    if (!hasText(page) || !(page.content.figures.areNew || isOtherReading(state, page))) return;
    if (page.content.source && page.content.figures.isList) return;
    const { url, content } = page;
    if (content.fresh.body >= host.settings.payingWords || host.figures.standingOf(url) > Standing.content) return;
    const family = familyOf(url);
    const other = host.pages.urls.get(state.latest.get(family));
    state.latest.set(family, url.id);
    state.readings.set(url.patternId, content.figures.reading);
    const count = state.pages.increment(family);
    const isStatic = isStaticFile(page);
    const changes = count >= Math.max(MIN_SERIES_PAGES, MIN_CHANGING_SHARE * (page.pattern?.fetched ?? 0));
    if (url.dated && changes && (isStatic || state.bounded.has(url.patternId))) host.figures.series.add(url.patternId);
    if (isStatic) return;
    // A page that repeats an earlier one but for its figures may be a copy with a counter. `aliases` must know early.
    if (count === 1 && content.source && state.early.increment(sectionOf(url)) <= MAX_EARLY_REFETCHES)
      probeNoise(page, host, () => undefined);
    if (!other || !PROBED_PAGES.includes(count)) return;
    probeNoise(page, host, () => {
      if (host.settings.probes) probeMadeUpAddress(state, page, featuresOf(other), host);
    });
  },
};
