import { ScheduleFields } from '../../shared/schedule.ts';
import { z } from 'zod';
import { SavedDismissal } from '../../shared/report.ts';
import { SavedRule } from '../../shared/rules.ts';
import { CrawlSettings } from '../../shared/settings.ts';

/** In the file, a rule may be a bare string. */
export const RuleList = z
  .array(z.preprocess((entry) => (typeof entry === 'string' ? { rule: entry } : entry), SavedRule))
  .default([]);

/** What the operator has decided about a crawl: the content of crawl.json. */
export const CrawlConfig = z.object({
  name: z.string(),
  createdAt: z.number(),
  roots: z.array(z.string()),
  settings: CrawlSettings.prefault({}),
  blacklist: RuleList,
  allowed: RuleList,
  held: RuleList,
  /** Findings that the report leaves out. */
  dismissed: z.array(SavedDismissal).default([]),
  recrawlEveryHours: z.number().positive().nullable().default(null),
  ...ScheduleFields.shape,
  /** When the schedule was set. */
  scheduledAt: z.number().nullable().default(null),
  /** For a crawl of the built-in demo site: the port that its URLs name. */
  demoPort: z.int().nullable().default(null),
});
export type CrawlConfig = z.infer<typeof CrawlConfig>;

export const NO_SCHEDULE = { recrawlEveryHours: null, ...ScheduleFields.parse({}), scheduledAt: null };
