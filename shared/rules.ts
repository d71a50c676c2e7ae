import { z } from 'zod';
import { Facts } from './codes/phrases.ts';
import { Problem } from './problem.ts';
import { UrlState } from './urls.ts';

/** Whether a rule applies to one crawl, or to all crawls of this user. */
export const RuleReach = z.enum(['crawl', 'all']);
export type RuleReach = z.infer<typeof RuleReach>;

export const SavedRule = z.object({ rule: z.string(), note: z.string().default(''), addedAt: z.number().optional() });
export type SavedRule = z.infer<typeof SavedRule>;

export const RuleRow = SavedRule.extend({ reach: RuleReach, hits: z.number() });
export type RuleRow = z.infer<typeof RuleRow>;

/** The URLs affected by adding or removing a rule. */
export const RuleEffect = z.object({
  /** The rule as it is saved. */
  rule: z.string(),
  queued: z.number(),
  indexed: z.number(),
  held: z.number(),
  total: z.number(),
  examples: z.array(z.object({ url: z.string(), state: UrlState })),
  /** False if a preview ran out of time, or the rule is in force but a large crawl's rows are still being updated. */
  complete: z.boolean(),
  /** Present if the rule may not do what was meant, as when it blocks a root. */
  warnings: z.array(Problem).optional(),
});
export type RuleEffect = z.infer<typeof RuleEffect>;

/** The known URLs that a rule matches. `total` includes those that are blocked already. */
export const RulePreview = RuleEffect.extend({
  blocked: z.number(),
  /** The crawl's roots that it matches. */
  roots: z.array(z.string()),
  /** The blacklists that have this very rule. */
  listedIn: z.array(RuleReach),
});
export type RulePreview = z.infer<typeof RulePreview>;

export const Detection = z.object({
  /** Stays the same when the trap's pattern or evidence changes. */
  id: z.string(),
  host: z.string(),
  /** Can be passed as the rule of allow. */
  pattern: z.string(),
  kind: z.string(),
  /** `flagged`: doubtful, and still crawled. `released`: samples showed it to be real after all. */
  standing: z.enum(['held', 'flagged', 'released']),
  /** The page whose link led into the trap. */
  entry: z.string().nullable(),
  samples: z.array(z.string()),
  fetched: z.number(),
  evidence: Facts,
  suggestedRule: z.string(),
  /** The suggested rule also matches real pages, because their URLs look like the trap's. */
  takesRealPages: z.boolean().optional(),
});
export type Detection = z.infer<typeof Detection>;

export const TrapRow = Detection.extend({
  held: z.number(),
  /** From listTraps: the URLs of its patterns that are still to be fetched, samples included. */
  queued: z.number().optional(),
  /** The held URLs that were queued again to check the hold, and are not fetched yet. */
  queuedSamples: z.number().optional(),
  /** If it names a parameter: the rule for ignoreParameter, and whether that is in force. */
  parameter: z.object({ rule: z.string(), ignored: z.boolean() }).optional(),
  detectedAt: z.number(),
  /** What the operator did, and by which rule. A rule that is not the trap's `own` covers other URLs too. */
  ruling: z.object({ action: z.enum(['blocked', 'allowed']), rule: z.string(), own: z.boolean() }).nullable(),
});
export type TrapRow = z.infer<typeof TrapRow>;
