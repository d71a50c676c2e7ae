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
]);
export type FindingKind = z.infer<typeof FindingKind>;

/** Until the headers arrive. */
export const SLOW_PAGE_MS = 1000;
/** Of HTML, after decompression. */
export const LARGE_PAGE_BYTES = 2 ** 20;

export const Finding = z.object({
  kind: FindingKind,
  url: z.string(),
  status: z.number().nullable(),
  /** The URL's own reason, where that is the finding. `describeFinding` makes the sentence. */
  reason: z.string().nullable(),
  facts: Facts,
  /** The pages that hold it, with their anchor text; or the rest of its group or chain. May be cut; the total is whole. */
  related: z.array(z.object({ url: z.string(), text: z.string() })),
  relatedTotal: z.number(),
});
export type Finding = z.infer<typeof Finding>;

/** What a report could not look at, without which "nothing found" would say too much. */
export const Coverage = z.object({ counts: Counts, assetsChecked: z.boolean(), outgoingChecked: z.boolean() });
export type Coverage = z.infer<typeof Coverage>;

export const Report = z.object({
  coverage: Coverage,
  /** One for every kind. `findings` may be cut; `total` is whole. */
  sections: z.array(z.object({ kind: FindingKind, total: z.number(), findings: z.array(Finding) })),
});
export type Report = z.infer<typeof Report>;
