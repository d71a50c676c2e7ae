import { isStep } from './tokens.ts';
import { isMidnight, isYear, MAX_WEEK_NUMBER, type UrlFeatures } from './url.ts';

const SECONDS_A_DAY = 86_400;
const DAYS_A_MONTH = 30.44;

/** Roughly which day a dated address names. Where the order of month and day cannot be told, it is a guess. */
function dayOf({ numbers }: UrlFeatures): number | undefined {
  const stamp = numbers.find(isMidnight);
  if (stamp !== undefined) return stamp / SECONDS_A_DAY / (stamp > 1e11 ? 1000 : 1);
  const at = numbers.findIndex(isYear);
  const [first, second] = at === numbers.length - 1 ? numbers.slice(0, at).reverse() : numbers.slice(at + 1);
  if (at < 0 || first === undefined) return undefined;
  const year = (numbers[at] ?? 0) * 12 * DAYS_A_MONTH;
  if (first <= 12) return year + (first * DAYS_A_MONTH + (second ?? 0));
  return year + (second === undefined ? first * 7 : second * DAYS_A_MONTH + first);
}

/** Also true where either date cannot be read. */
export const mayBeLater = (url: UrlFeatures, than: UrlFeatures): boolean =>
  !((dayOf(url) ?? NaN) <= (dayOf(than) ?? NaN));

/** How many days a step between two dated addresses covers; 0 for any other link. */
export function daysBetween(from: UrlFeatures, to: UrlFeatures): number {
  if (!from.dated || !to.dated || !isStep(from, to)) return 0;
  return Math.round(Math.abs((dayOf(to) ?? NaN) - (dayOf(from) ?? NaN))) || 0;
}

export const isMonthStep = (from: UrlFeatures, to: UrlFeatures): boolean =>
  Math.round(daysBetween(from, to) / DAYS_A_MONTH) === 1 && !isDatePick(from, to);

/** A step within a year that is neither "next" nor "next week", as to a day picked from a month's grid. */
export function isDatePick(from: UrlFeatures, to: UrlFeatures): boolean {
  const [change, other] = to.numbers.flatMap((value, index) =>
    value === from.numbers[index] ? [] : { value, by: Math.abs(value - (from.numbers[index] ?? 0)) },
  );
  return change !== undefined && !other && change.value <= MAX_WEEK_NUMBER && change.by !== 1 && change.by !== 7;
}
