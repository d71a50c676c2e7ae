import type { TrapSettings } from '../../../../shared/trap-settings.ts';
import type { Approach, Scene } from '../scene.ts';
import { isPick } from '../url/dates.ts';
import { timesSeen } from '../views/view.ts';
import { isAffordable, type Bearing } from './bearing.ts';
import { isPickedFromGrid, type Region } from './regions.ts';

/** A pattern that paid within so many fetches is followed wherever it turns up. */
const RECENT = 3;
/** Pages that differ only in a number get this many times the usual steps before the site is probed. */
const BARE_ALLOWANCE = 3;
/** So many paying pages behind repeating addresses show that the repetition is the site's own. */
const HONEST_PAGES = 2;
const POOR_RUN = 8;
/** Far enough back for a long pager to be walked first. */
const COMBINATION_PENALTY = 64;

/** The most that a region may spend between two pages that pay, samples aside. */
export function regionCap({ barrenRun, barrenSteps }: TrapSettings): number {
  return 2 * barrenSteps + Math.ceil((barrenRun * 2) / 3) + 2;
}

/** Its pages differ from each other, if only in a number, in a way that no calendar or filter explains. */
export function mayBeFinite({ place, trail }: Approach, { recombined, dated }: Bearing): boolean {
  return trail !== null && trail.distinct && !trail.dated && !dated && !recombined && !place.repeats;
}

export function isKnownFinite(approach: Approach, bearing: Bearing, region: Region): boolean {
  return mayBeFinite(approach, bearing) && (bearing.step ? bearing.pattern : region)?.extent === 'finite';
}

function isPromising({ pattern }: Bearing): boolean {
  return pattern !== undefined && pattern.paid > 0 && pattern.run < RECENT;
}

function isUntried({ memory }: Scene, { place }: Approach, { pattern }: Bearing): boolean {
  return (pattern?.fetched ?? 0) < 2 && place.tokens.some((token) => timesSeen(memory, token) === 0);
}

/** Whether a region can pay for one more fetch. The order matters: reasons to go on come before the limits that they override. */
export function isWithinBudget(scene: Scene, approach: Approach, bearing: Bearing, region: Region): boolean {
  const { settings } = scene;
  const { place, trail } = approach;
  const { pattern, vouched, distance, step, dated, recombined } = bearing;
  if (!trail || isKnownFinite(approach, bearing, region)) return true;
  if (bearing.looping && region.honest < HONEST_PAGES)
    return region.loopRun < settings.cycleRun || (isPromising(bearing) && !place.repeats);
  if (!settings.yield) return true;

  const pick = dated && step && trail.walked && isPick(trail.from, place);
  if ((pick || (bearing.skipped > 0 && distance >= settings.barrenSteps)) && !vouched) return false;
  if (isPromising(bearing) || (vouched && step && !recombined && !pick)) return true;
  const breeds = pattern !== undefined && pattern.deadEnds < 0.8 * pattern.run;
  if (
    isAffordable(approach, bearing) &&
    (!breeds || (!recombined && (vouched || (!step && (pattern.paid > 2 || distance === 0)))))
  )
    return true;

  const bare = mayBeFinite(approach, bearing) && (pattern?.paid ?? 0) + (pattern?.led ?? 0) <= 1;
  if (bare && region.run < BARE_ALLOWANCE * settings.barrenSteps) return true;
  if (region.run >= regionCap(settings)) return false;
  if (!step && isUntried(scene, approach, bearing)) return true;
  if (distance >= settings.barrenSteps) return false;
  if (step && pattern && (region.walk === place.patternId || (dated && pattern.led > 0)))
    return pattern.run <= 2 * settings.barrenSteps;
  return region.walk ? region.run - region.walkRun < (settings.barrenRun * 2) / 3 : region.run < settings.barrenRun;
}

/** Poor patterns wait behind others. Steps do not, since a walk needs many of them to get anywhere. */
export function yieldPenalty(
  { place, trail }: Approach,
  { pattern, step, recombined, vouched, looping, region, dated, skipped }: Bearing,
): number {
  if (looping && !(recombined && place.repeats === 'query')) return Number(place.segments.at(-1) === '');
  if (dated && region?.walk && isPickedFromGrid(pattern) && (pattern?.run ?? 0) >= POOR_RUN) return COMBINATION_PENALTY;
  const sameDateAgain = dated && !step && !vouched && trail?.from.numbers.join() === place.numbers.join();
  if (sameDateAgain && region?.walk && (pattern?.run ?? 0) > 0) return COMBINATION_PENALTY;
  if (step && !recombined) return Math.min(skipped, COMBINATION_PENALTY);
  const mostlyPays = pattern !== undefined && 2 * (pattern.paid + pattern.led) > pattern.fetched && step;
  if (recombined && !mostlyPays && (region?.fetched ?? 0) >= POOR_RUN) return COMBINATION_PENALTY + place.tokens.length;
  return (recombined && !vouched ? 2 : 0) + ((pattern?.run ?? 0) >= 12 ? 3 : 0);
}
