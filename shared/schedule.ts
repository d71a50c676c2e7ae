import { z } from 'zod';
import type { Language } from './codes/phrases.ts';

export const Weekday = z.enum(['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun']);
export type Weekday = z.infer<typeof Weekday>;

/** On the clock of the computer that runs the schedule. */
export const WeeklyTime = z.strictObject({
  days: z.array(Weekday).min(1),
  time: z.string().regex(/^(?:[01]\d|2[0-3]):[0-5]\d$/, 'give a time as HH:MM, from 00:00 to 23:59'),
});
export type WeeklyTime = z.infer<typeof WeeklyTime>;

/** What a schedule has besides `recrawlEveryHours`, under the names that crawl.json and a crawl's summary use. */
export const ScheduleFields = z.object({
  recrawlAt: WeeklyTime.nullable().default(null),
  recrawlQuick: z.boolean().default(false),
  /** The app stays in the tray when its window is closed. */
  recrawlInBackground: z.boolean().default(false),
});

export function nameWeekday(day: Weekday, language: Language): string {
  // 1 January 2024 was a Monday.
  return new Date(2024, 0, 1 + Weekday.options.indexOf(day)).toLocaleDateString(language, { weekday: 'short' });
}
