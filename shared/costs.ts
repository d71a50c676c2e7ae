import { z } from 'zod';

/** Some are neither useful nor wasted: robots.txt, sitemaps, assets, probes, and revisits of unchanged pages. */
export const RequestCounts = z.object({
  requests: z.number(),
  /** They brought text, an image or a file that their host had not shown before. */
  useful: z.number(),
  /** They brought a copy, a redirect, an error, or a page with nothing new. */
  wasted: z.number(),
});
export type RequestCounts = z.infer<typeof RequestCounts>;

export const CostRow = RequestCounts.extend({
  host: z.string(),
  /** A pattern or a host. Can be passed as the rule of hold and block. */
  rule: z.string(),
  /** Of all the requests counted, from 0 to 1. */
  share: z.number(),
  queued: z.number(),
  held: z.number(),
  /** How many URLs a minute its queue gains, or if negative loses. */
  queueTrend: z.number(),
  /** It keeps gaining URLs, though its requests are mostly wasted. */
  swelling: z.boolean(),
  /** The id of the detection whose patterns the row adds up. */
  trap: z.string().nullable(),
});
export type CostRow = z.infer<typeof CostRow>;

export const Costs = RequestCounts.extend({
  /** How far back the requests are counted. Null if no run is under way: the rows then count every fetched URL once. */
  seconds: z.number().nullable(),
  /** Most requests first. Each list has the `limit` rows with the most requests, and those with the most wasted. */
  patterns: z.array(CostRow),
  hosts: z.array(CostRow),
});
export type Costs = z.infer<typeof Costs>;
