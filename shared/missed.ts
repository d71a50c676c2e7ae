import { z } from 'zod';
import { SettingsChange } from './settings.ts';

/** What may keep pages from a crawl, gravest first. */
export const MissedKind = z.enum([
  'signed-out',
  'login-wall',
  'nofollow-root',
  'script-links',
  'script-content',
  'post-wanted',
  'clicks-withheld',
  'large-files',
  'damaged-files',
  'unreadable-files',
]);
export type MissedKind = z.infer<typeof MissedKind>;

export const Mend = z.discriminatedUnion('by', [
  z.object({ by: z.literal('sign-in') }),
  z.object({ by: z.literal('settings'), settings: SettingsChange }),
  z.object({ by: z.literal('refetch') }),
]);
export type Mend = z.infer<typeof Mend>;

export const Missed = z.object({
  kind: MissedKind,
  /** The URLs that are affected. For `signed-out`, those that wait. */
  count: z.number(),
  /** One of them. */
  example: z.string(),
  /** What was seen there, such as a link's script. For `login-wall`, the site whose sign-in opened no page. */
  detail: z.string().nullable(),
  /** Null where nothing would help, as for a file with a password. */
  mend: Mend.nullable(),
});
export type Missed = z.infer<typeof Missed>;

export const MissedReport = z.object({
  missed: z.array(Missed),
  /** False if a login wall, scripts or `nofollow` kept the crawl at its roots. */
  gotIn: z.boolean(),
  /** Images, styles and downloads that are stored and are no pages. In `counts` they are among the `fetched`. */
  savedFiles: z.number(),
});
export type MissedReport = z.infer<typeof MissedReport>;
