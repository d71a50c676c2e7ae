// A second fetch cannot show that "today" or "3 days ago" moves. The times of the two captures can.
import { placeOfEdit, type Edit } from '../diff/edits.ts';
import type { LinePair } from '../diff/line-diff.ts';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
const UNITS: [RegExp, number][] = [
  [/sec|초|just now|방금/i, 1000],
  [/min|분/i, MINUTE],
  [/hour|시간/i, HOUR],
  [/day|일/i, DAY],
  [/week|주/i, 7 * DAY],
  [/month|개월|달/i, 30 * DAY],
  [/year|년/i, 365 * DAY],
];
/** "1 month" turns into "2 months" between two daily visits, but not between two that are a minute apart. */
const MAX_ROUNDING_FACTOR = 32;
const MAX_ZONE_OFFSET_MS = 14 * HOUR;

const AGO = /ago$|전$|just now|방금/i;
/** A cell that the site itself calls an age needs no "ago". */
const AGE_CELL = /\bage\b/i;
const DURATION = /^[\d.]+ ?\p{L}+\.?(?: ago)?$/u;

function ageOf(text: string): number {
  const ms = UNITS.find(([name]) => name.test(text))?.[1] ?? NaN;
  return ms * Number(/\d+(?:\.\d+)?/.exec(text)?.[0] ?? 1);
}

/** A cell is read whole, since "50 seconds" turns into "3 minutes" by two edits. */
function agesIn(edit: Edit, { before }: Pick<LinePair, 'before'>): [before: string, after: string] | null {
  if (edit.kind === 'value' && AGO.test(edit.before) && AGO.test(edit.after)) return [edit.before, edit.after];
  if (!before || !AGE_CELL.test(placeOfEdit(edit))) return null;
  const old = before.pieces[edit.line.pieces.indexOf(edit.piece)]?.text.trim() ?? '';
  const now = edit.piece.text.trim();
  return edit.kind !== 'address' && DURATION.test(old) && DURATION.test(now) ? [old, now] : null;
}

function agesWith(edit: Edit, pair: Pick<LinePair, 'before'>, elapsedMs: number): boolean {
  const [before = NaN, after = NaN] = agesIn(edit, pair)?.map(ageOf) ?? [];
  return after > before && (after - before) / MAX_ROUNDING_FACTOR <= elapsedMs;
}

/** The date as if it were in UTC, or NaN. */
function dateIn(text: string): number {
  const [, year, month, day] = /(\d{4})[-./년] ?(\d\d?)[-./월] ?(\d\d?)/.exec(text) ?? [];
  if (year) return Date.UTC(Number(year), Number(month) - 1, Number(day));
  const named = /\d\d?[ -][a-z]{3,9},?[ -]\d{4}|[a-z]{3,9}\.? \d\d?,? \d{4}/i.exec(text)?.[0];
  return named ? Date.parse(`${named} UTC`) : NaN;
}

/** Whether the text is the date or the time at which it was fetched, in some time zone. */
function showsTime(text: string, at: number): boolean {
  const date = dateIn(text);
  const isToday = at >= date - MAX_ZONE_OFFSET_MS && at < date + DAY + MAX_ZONE_OFFSET_MS;
  const minute = /\d(?::|시 ?)(\d\d?)/.exec(text)?.[1];
  if (minute === undefined) return isToday;
  // Time zones differ by half hours, and the server's clock may be a minute off.
  const lag = (((Math.floor(at / MINUTE) - Number(minute)) % 30) + 31) % 30;
  return lag <= 2 && (isToday || Number.isNaN(date));
}

function minutesIn(text: string): number {
  const [, hour, minute] = /(\d\d?)(?::|시 ?)(\d\d?)/.exec(text) ?? [];
  return Number(hour) * 60 + Number(minute);
}

function keepsTime({ before, after }: Edit, beforeAt: number, afterAt: number): boolean {
  if (!showsTime(before, beforeAt) || !showsTime(after, afterAt)) return false;
  const elapsedMs = afterAt - beforeAt;
  const minutes = minutesIn(after) - minutesIn(before);
  // A deadline that moves from today to tomorrow must not pass for a calendar when the visits are an hour apart.
  if (Number.isNaN(minutes)) return elapsedMs >= DAY / 2 && Math.abs(dateIn(after) - dateIn(before) - elapsedMs) < DAY;
  const drift = (((minutes - elapsedMs / MINUTE) % 720) + 720) % 720;
  return minutes !== 0 && Math.min(drift, 720 - drift) <= 1.5;
}

/** Whether a value moved just as the time did between the two captures. */
export function followsClock(
  edit: Edit,
  pair: Pick<LinePair, 'before'>,
  { beforeAt, afterAt }: { beforeAt: number; afterAt: number },
): boolean {
  return agesWith(edit, pair, afterAt - beforeAt) || (edit.kind === 'value' && keepsTime(edit, beforeAt, afterAt));
}
