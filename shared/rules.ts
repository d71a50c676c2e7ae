import { z } from 'zod';
import { Facts } from './codes/phrases.ts';
import { Problem } from './problem.ts';
import { UrlState } from './urls.ts';

/** `all`: every crawl of this user. */
export const RuleReach = z.enum(['crawl', 'all']);
export type RuleReach = z.infer<typeof RuleReach>;

export const SavedRule = z.object({ rule: z.string(), note: z.string().default(''), addedAt: z.number().optional() });
export type SavedRule = z.infer<typeof SavedRule>;

export const RuleRow = SavedRule.extend({ reach: RuleReach, hits: z.number() });
export type RuleRow = z.infer<typeof RuleRow>;

/** The URLs that a rule takes, or gives back. */
export const RuleEffect = z.object({
  /** The rule as it is saved. */
  rule: z.string(),
  queued: z.number(),
  indexed: z.number(),
  held: z.number(),
  total: z.number(),
  examples: z.array(z.object({ url: z.string(), state: UrlState })),
  /** False where the rule is in force but the rows of a large crawl are still following it, or a preview ran out of time. */
  complete: z.boolean(),
});
export type RuleEffect = z.infer<typeof RuleEffect>;

/** A root list or blacklist: what could be read, and a problem for each line that could not. */
export const ListReading = z.object({
  entries: z.array(z.object({ text: z.string(), note: z.string(), line: z.number() })),
  problems: z.array(Problem),
});
export type ListReading = z.infer<typeof ListReading>;

export const Detection = z.object({
  /** One trap, one id, however its pattern and figures develop. */
  id: z.string(),
  host: z.string(),
  /** Also a rule, for allow. */
  pattern: z.string(),
  kind: z.string(),
  /** `flagged`: doubtful, and still crawled. `released`: samples showed it to be real after all. */
  standing: z.enum(['held', 'flagged', 'released']),
  entry: z.string().nullable(),
  samples: z.array(z.string()),
  fetched: z.number(),
  evidence: Facts,
  suggestedRule: z.string(),
  /** No rule tells this trap from the real pages in it, so the suggested one would take those too. */
  takesRealPages: z.boolean().optional(),
});
export type Detection = z.infer<typeof Detection>;

export const TrapRow = Detection.extend({
  held: z.number(),
  detectedAt: z.number(),
  /** What the operator did, and the rule to remove to undo it. */
  ruling: z.object({ action: z.enum(['blocked', 'allowed']), rule: z.string() }).nullable(),
});
export type TrapRow = z.infer<typeof TrapRow>;
