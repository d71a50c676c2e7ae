import { z } from 'zod';

/** Where a function's links lead, as the browser showed it. */
export const LearntRule = z.object({
  /** In the form of the `linkRule` setting. */
  rule: z.string(),
  /** A page on which it was learnt. */
  page: z.string(),
  /** How many calls it was learnt from. */
  calls: z.number(),
  /** It holds only in pages whose inline scripts have each of these. */
  needs: z.array(z.string()),
  /** When the browser last bore it out. */
  checkedAt: z.number().optional(),
});
export type LearntRule = z.infer<typeof LearntRule>;

export const LinkRules = z.object({
  /** The operator's, which go first. */
  written: z.array(z.string()),
  learnt: z.array(LearntRule.omit({ needs: true, checkedAt: true })),
});
export type LinkRules = z.infer<typeof LinkRules>;
