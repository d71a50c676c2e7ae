import { z } from 'zod';
import { Facts } from './codes/phrases.ts';
import { Counts } from './urls.ts';

/** The sections of a report, in their order in JSON. A new kind goes last. */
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
  'mistyped-links',
  'dead-fragments',
  'insecure-resources',
  'bad-canonicals',
  'bad-hreflang',
  'expiring-certificates',
  'sitemap-faults',
  'missing-alt',
  'missing-headings',
  'repeated-headings',
  'missing-descriptions',
  'repeated-descriptions',
  'redirected-links',
  'deep-pages',
]);
export type FindingKind = z.infer<typeof FindingKind>;

export const Severity = z.enum(['error', 'warning', 'note']);
export type Severity = z.infer<typeof Severity>;

/** In the order shown. An error fails a visitor, a warning does harm that few will see, and a note may be meant. */
export const severities: Record<FindingKind, Severity> = {
  'broken-links': 'error',
  'broken-assets': 'error',
  'mistyped-links': 'error',
  'insecure-resources': 'error',
  'expiring-certificates': 'warning',
  'dead-fragments': 'warning',
  'redirect-chains': 'warning',
  'bad-canonicals': 'warning',
  'bad-hreflang': 'warning',
  'sitemap-faults': 'warning',
  orphans: 'warning',
  'missing-titles': 'warning',
  'repeated-titles': 'warning',
  'missing-alt': 'warning',
  'slow-pages': 'warning',
  'large-pages': 'warning',
  'unchecked-links': 'note',
  'redirected-links': 'note',
  copies: 'note',
  'missing-headings': 'note',
  'repeated-headings': 'note',
  'missing-descriptions': 'note',
  'repeated-descriptions': 'note',
  'deep-pages': 'note',
  'robots-excluded': 'note',
  'no-text': 'note',
  changes: 'note',
};

/** `new` and `mended` are since the latest recrawl began. */
export const FindingStanding = z.enum(['open', 'new', 'mended', 'dismissed']);
export type FindingStanding = z.infer<typeof FindingStanding>;

/** A finding that the operator does not want to see again. With no URL, all of its kind. */
export const Dismissal = z.object({ kind: FindingKind, url: z.string().min(1).nullable().default(null) });
export type Dismissal = z.infer<typeof Dismissal>;

/** A group of pages is listed under its first, which may leave it. So a dismissed group is known by its `subject`. */
export const SavedDismissal = Dismissal.extend({ subject: z.string().optional() });
export type SavedDismissal = z.infer<typeof SavedDismissal>;

/** The same for one finding from visit to visit. Without a URL, it names the whole kind. */
export const findingName = ({ kind, url, subject }: SavedDismissal): string => `${kind} ${subject ?? url ?? ''}`.trim();

/** A page is buried if it takes more clicks than this to reach. */
export const MAX_CLICKS = 4;
/** Automatic renewal usually begins 30 days before the end, so fewer than this mean that it has failed. */
export const MIN_CERTIFICATE_DAYS = 21;
/** A page is slow if its headers take this long to arrive. */
export const SLOW_PAGE_MS = 1000;
/** A page is large if its HTML has this size after decompression. */
export const LARGE_PAGE_BYTES = 2 ** 20;

const Mentions = z.array(z.object({ url: z.string(), text: z.string() }));

export const Finding = z.object({
  kind: FindingKind,
  url: z.string(),
  status: z.number().nullable(),
  /** The URL's reason code, if that is the finding (as for a 404). `describeFinding` makes the sentence. */
  reason: z.string().nullable(),
  facts: Facts,
  /** The pages that link to it, with their anchor text, or the rest of its group or chain. May be truncated. */
  related: Mentions,
  relatedTotal: z.number(),
  /** Of a redirect chain: the pages that link to its start. May be truncated. */
  foundOn: Mentions.optional(),
  foundOnTotal: z.number().optional(),
  standing: FindingStanding,
  /** Of a group with one title, heading or description: a hash of that text. */
  subject: z.string().optional(),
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

export const Section = z.object({
  kind: FindingKind,
  /** How many are open, which includes the new ones, and leaves out the mended and the dismissed. */
  total: z.number(),
  /** May be truncated. */
  findings: z.array(Finding),
  severity: Severity,
  new: z.number(),
  mended: z.number(),
  dismissed: z.number(),
});
export type Section = z.infer<typeof Section>;

export const countOf = (section: Section, standing: FindingStanding): number =>
  section[standing === 'open' ? 'total' : standing];

/** The sections of one severity, in the order shown. */
export function sectionsOf(sections: Section[], severity: Severity): Section[] {
  const order = Object.keys(severities);
  return sections
    .filter((section) => section.severity === severity)
    .sort((one, other) => order.indexOf(one.kind) - order.indexOf(other.kind));
}

export const Report = z.object({
  coverage: Coverage,
  /** One for every kind. */
  sections: z.array(Section),
  /** When the latest recrawl began. Null before the first, when nothing is new or mended. */
  comparedWith: z.number().nullable(),
  /** The kinds that are dismissed as a whole. */
  dismissedKinds: z.array(FindingKind),
});
export type Report = z.infer<typeof Report>;
