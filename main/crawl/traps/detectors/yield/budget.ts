import type { TrapSettings } from '../../../../../shared/trap-settings.ts';
import { isDatePick } from '../../features/dates.ts';
import type { Cluster } from '../../model/clusters.ts';
import type { HostModel } from '../../model/host.ts';
import { isAffordable, type Link } from '../../model/link.ts';
import { isPickedFromGrid, productivePages } from '../../model/patterns.ts';

/** A pattern that was novel within this many fetches is followed wherever it turns up. */
const MAX_PROMISING_RUN = 3;
/** A pattern's first page may be empty by chance, so it gets two tries. */
const MIN_TRIES = 2;
/** With more novel pages than a trap's template explains, a pattern's redundant pages are gaps among real ones. */
const MIN_PROVEN_PAGES = 3;
/** A pattern whose redundant pages are dead ends less often than this keeps the queue growing. */
const MIN_DEAD_END_SHARE = 0.8;
/** Times `barrenSteps`: what pages that differ only in a number get before the site is probed for their end. */
const NUMBERED_PAGES_FACTOR = 3;
/** This many novel pages behind repeating addresses show that the repetition is the site's own. */
const MIN_NOVEL_IN_CYCLE = 2;
/** The share of `barrenRun` that is left for the other patterns of a cluster that is being stepped through. */
const SIDE_RUN_SHARE = 2 / 3;
/** Redundant fetches after which combinations go to the back of the queue, and any pattern a little way back. */
const POOR_RUN = { combinations: 8, pattern: 12 };
/** In levels of depth. `last` is far enough back for a long pager to be followed to its end first. */
const PENALTY = { combination: 2, poorPattern: 3, last: 64 };

/** The most that a cluster may spend between novel pages, samples aside: steps both ways, and its other patterns. */
export const maxClusterRun = ({ barrenRun, barrenSteps }: TrapSettings): number =>
  2 * (barrenSteps + 1) + Math.ceil(barrenRun * SIDE_RUN_SHARE);

/** Its pages differ from each other, if only in a number, in a way that no calendar or filter explains. */
export const mayBeFinite = ({ url, parent, recombined, dated }: Link): boolean =>
  parent !== null && parent.isDistinct && !parent.dated && !dated && !recombined && !url.repeats;

/** Whether a cluster can afford one more fetch. Each reason to go on stands before the limits that it overrides. */
export function isWithinBudget(link: Link, cluster: Cluster, { settings, tokens, figures }: HostModel): boolean {
  const { url, parent, pattern, fromNovelPage, distance, step, dated, recombined } = link;
  const { barrenSteps, barrenRun } = settings;
  if (!parent) return true;
  const isPromising = pattern !== undefined && pattern.novel > 0 && pattern.redundantRun < MAX_PROMISING_RUN;
  if (link.inCycle && cluster.novelInCycle < MIN_NOVEL_IN_CYCLE)
    return cluster.cycleRun < settings.cycleRun || (isPromising && !url.repeats);
  if (!settings.yield) return true;

  // A calendar is followed by "next" alone, since its other links would spend the budget near the start.
  const isPick = dated && step && parent.step && isDatePick(parent.url, url);
  if ((isPick || (link.skipped > 0 && distance >= barrenSteps)) && !fromNovelPage) return false;
  if (isPromising || (fromNovelPage && step && !recombined && !isPick)) return true;
  const multiplies =
    (pattern !== undefined && pattern.deadEnds < MIN_DEAD_END_SHARE * pattern.redundantRun) ||
    figures.isComputedFamily(url);
  const isAmongReal = fromNovelPage || (!step && ((pattern?.novel ?? 0) >= MIN_PROVEN_PAGES || distance === 0));
  if (isAffordable(link) && (!multiplies || (!recombined && isAmongReal))) return true;

  const isOnlyNumbered = mayBeFinite(link) && productivePages(pattern) <= 1;
  if (isOnlyNumbered && cluster.redundantRun < NUMBERED_PAGES_FACTOR * barrenSteps) return true;
  if (cluster.redundantRun >= maxClusterRun(settings)) return false;
  // Where a month links to all its days alike, only a day's page shows an event, and a gap is many days long.
  if (!step && isPickedFromGrid(pattern) && pattern?.ledToNovel) return true;
  if (!step && (pattern?.fetched ?? 0) < MIN_TRIES && url.tokens.some((token) => tokens.isNew(token))) return true;
  if (distance >= barrenSteps) return false;
  if (step && pattern && (cluster.steppedPattern === url.patternId || (dated && pattern.ledToNovel > 0)))
    return pattern.redundantRun <= 2 * barrenSteps;
  if (!cluster.steppedPattern) return cluster.redundantRun < barrenRun;
  return cluster.redundantRun - cluster.stepRun < barrenRun * SIDE_RUN_SHARE;
}

/** Poor patterns wait behind others. Steps do not, since it takes many of them to get anywhere. */
export function penaltyOf(link: Link): number {
  const { url, parent, pattern, cluster, step, recombined, fromNovelPage } = link;
  const run = pattern?.redundantRun ?? 0;
  // In a cycle of folders, the files come first.
  if (link.inCycle && !(recombined && url.repeats === 'query')) return Number(url.segments.at(-1) === '');
  if (link.dated && cluster?.steppedPattern) {
    const isSameDate = !step && parent?.url.numbers.join() === url.numbers.join();
    if (!fromNovelPage && (isPickedFromGrid(pattern) || (isSameDate && run > 0))) return PENALTY.last;
  }
  if (step && !recombined) return Math.min(link.skipped, PENALTY.last);
  const isGoodPager = step && pattern !== undefined && 2 * productivePages(pattern) > pattern.fetched;
  // The files below bare listings go first, to show that the listings are worth their budget.
  if (!fromNovelPage && pattern?.novel && pattern.novel === pattern.fetched) return 0;
  if (recombined && !isGoodPager && (cluster?.fetched ?? 0) >= POOR_RUN.combinations)
    return PENALTY.last + url.tokens.length;
  return (recombined && !fromNovelPage ? PENALTY.combination : 0) + (run >= POOR_RUN.pattern ? PENALTY.poorPattern : 0);
}
