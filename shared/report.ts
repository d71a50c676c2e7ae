import { z } from 'zod';
import { Facts } from './codes/phrases.ts';
import { Counts } from './urls.ts';

/** The sections of a report, in the order shown. */
export const FindingKind = z.enum([
  'broken-links',
  'broken-assets',
  'unchecked-links',
  'redirect-chains',
  'copies',
  'slow-pages',
  'large-pages',
  'missing-titles',
  'repeated-titles',
  'robots-excluded',
  'orphans',
  'changes',
  'no-text',
]);
export type FindingKind = z.infer<typeof FindingKind>;

/** A page is slow if its headers take this long to arrive. */
export const SLOW_PAGE_MS = 1000;
/** A page is large if its HTML has this size after decompression. */
export const LARGE_PAGE_BYTES = 2 ** 20;

export const Finding = z.object({
  kind: FindingKind,
  url: z.string(),
  status: z.number().nullable(),
  /** The URL's reason code, if that is the finding (as for a 404). `describeFinding` makes the sentence. */
  reason: z.string().nullable(),
  facts: Facts,
  /** The pages that link to it, with their anchor text, or the rest of its group or chain. May be truncated. */
  related: z.array(z.object({ url: z.string(), text: z.string() })),
  relatedTotal: z.number(),
});
export type Finding = z.infer<typeof Finding>;

/** What the crawl did not fetch or check. "No broken links" means little if half of the site is still queued. */
export const Coverage = z.object({
  counts: Counts,
  /** Fetched URLs that wait to be fetched again. The report goes by their last result. */
  revisits: z.number(),
  assetsChecked: z.boolean(),
  outgoingChecked: z.boolean(),
});
export type Coverage = z.infer<typeof Coverage>;

export const Report = z.object({
  coverage: Coverage,
  /** One for every kind. `findings` may be truncated; `total` counts them all. */
  sections: z.array(z.object({ kind: FindingKind, total: z.number(), findings: z.array(Finding) })),
});
export type Report = z.infer<typeof Report>;
