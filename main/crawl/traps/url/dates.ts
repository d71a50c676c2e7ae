import { isMidnight, isYear, type Place } from './place.ts';

const SECONDS_A_DAY = 86_400;
const DAYS_A_MONTH = 30.44;

/** Roughly which day a dated address names. Where the order of month and day cannot be told, it is a guess. */
export function dayOf({ numbers }: Place): number | undefined {
  const stamp = numbers.find(isMidnight);
  if (stamp !== undefined) return stamp / SECONDS_A_DAY / (stamp > 1e11 ? 1000 : 1);
  const at = numbers.findIndex(isYear);
  const rest = at === numbers.length - 1 ? numbers.slice(0, at).reverse() : numbers.slice(at + 1);
  const [first, second] = rest;
  if (at < 0 || first === undefined) return undefined;
  const inYear =
    first <= 12
      ? first * DAYS_A_MONTH + (second ?? 0)
      : second === undefined
        ? first * 7
        : second * DAYS_A_MONTH + first;
  return (numbers[at] ?? 0) * 12 * DAYS_A_MONTH + inYear;
}

/** A step between dates that passes over others within a year, as to a day picked from a grid. */
export function isPick(from: Place, to: Place): boolean {
  const changes = to.numbers.flatMap((value, index) =>
    value === from.numbers[index] ? [] : { value, by: Math.abs(value - (from.numbers[index] ?? 0)) },
  );
  const [change, other] = changes;
  return change !== undefined && !other && change.value <= 53 && change.by !== 1 && change.by !== 7;
}
