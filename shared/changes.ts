import { z } from 'zod';
import { Change } from './urls.ts';

/** One recrawl. The first crawl has no number, since it has nothing to be compared with. */
export const SiteVisit = z.object({
  /** 1 for the first recrawl. */
  visit: z.number(),
  startedAt: z.number(),
  /** Its entries. */
  new: z.number(),
  changed: z.number(),
  gone: z.number(),
  unread: z.number(),
  /** Pages that differ and are no news. */
  folded: z.number(),
});
export type SiteVisit = z.infer<typeof SiteVisit>;

/**
 * Why a difference is no news of its own.
 * `noise`: it changes by itself. `ignored`: the operator said so. `copy`: another address of a known page.
 * `list`: a list that shows other pages' changes. `repeat`: the same edit as on another page.
 * `late`: a page that was there all along, and that the first crawl did not get to.
 */
export const Fold = z.enum(['noise', 'ignored', 'copy', 'list', 'repeat', 'late']);
export type Fold = z.infer<typeof Fold>;

/** What can change of a page besides its text. */
export const PageField = z.enum(['status', 'redirect', 'title', 'noindex']);
export type PageField = z.infer<typeof PageField>;

/** A side is empty where the page had no redirect, title or noindex. */
export const FieldChange = z.object({ field: PageField, before: z.string(), after: z.string() });
export type FieldChange = z.infer<typeof FieldChange>;

export const NewsKind = Change.exclude(['unchanged']);
export type NewsKind = z.infer<typeof NewsKind>;

export const ChangeEntry = z.object({
  id: z.number(),
  visit: z.number(),
  /** When the page was fetched. */
  at: z.number(),
  url: z.string(),
  change: NewsKind,
  title: z.string(),
  /** The sentences or rows that differ. For a new or gone page, its text. */
  added: z.array(z.string()),
  removed: z.array(z.string()),
  fields: z.array(FieldChange),
  /** The first of the other pages that have the same edit, and their number. */
  alsoOn: z.array(z.string()),
  alsoOnTotal: z.number(),
  read: z.boolean(),
  /** Set only in a list of what was folded. */
  fold: Fold.nullable(),
});
export type ChangeEntry = z.infer<typeof ChangeEntry>;

/** Text that both versions have, or with `side`, only one. */
export const DiffSpan = z.object({
  text: z.string(),
  side: z.enum(['before', 'after']).optional(),
  /** It is the address of a link or an image. */
  isAddress: z.boolean().optional(),
  /** It is noise or ignored, in a row that has a real edit too. */
  isFolded: z.boolean().optional(),
});
export type DiffSpan = z.infer<typeof DiffSpan>;

/** A paragraph, a heading, a list item or a table row. */
export const DiffRow = z.object({
  spans: z.array(DiffSpan),
  field: PageField.nullable(),
  fold: Fold.nullable(),
  /** What `ignorePart` and `watchPart` take after a host or a URL, narrowest first. Empty for a row that is the same. */
  parts: z.array(z.string()),
});
export type DiffRow = z.infer<typeof DiffRow>;

export const PageDiff = z.object({
  rows: z.array(DiffRow),
  /** More differs than `rows` has. */
  isCut: z.boolean(),
  /** There is no text to compare: it is a file such as an image, or the page forbids keeping a copy. */
  hasNoText: z.boolean(),
});
export type PageDiff = z.infer<typeof PageDiff>;

export const ChangeDetail = PageDiff.extend({
  entry: ChangeEntry,
  /** The first of the pages that were folded under this entry, and their number. */
  folded: z.array(z.object({ id: z.number(), url: z.string(), fold: Fold })),
  foldedTotal: z.number(),
  /** For a folded copy: the page that it was compared with. */
  copyOf: z.string().nullable(),
});
export type ChangeDetail = z.infer<typeof ChangeDetail>;

/** `fetch` is what `compareVersions` and `cachedCopy` take. */
export const PageVersion = z.object({ fetch: z.number(), at: z.number(), status: z.number() });
export type PageVersion = z.infer<typeof PageVersion>;

/** With neither `visit` nor `since`, the latest visit. */
export const ChangePeriod = z.object({
  visit: z.int().min(1).optional(),
  /** In ms since 1970. */
  since: z.number().optional(),
});
export type ChangePeriod = z.infer<typeof ChangePeriod>;

export const ChangeFilter = ChangePeriod.extend({
  change: NewsKind.optional(),
  /** Any part of an entry's title, address or text, in any case. */
  containing: z.string().default(''),
  unread: z.boolean().default(false),
  /** Lists what was folded, in place of the news. */
  folded: z.boolean().default(false),
});
export type ChangeFilter = z.infer<typeof ChangeFilter>;

/** An entry of `ignorePart` or `watchPart`: a host, a URL or `*`, then a place, then perhaps a text in quotes. */
export const PART_RULE = /^(\S+) +([^\s"]+)(?: +"(.+)")?$/;
export const PartRule = z
  .string()
  .trim()
  .regex(PART_RULE, 'give a host or URL and a part, as in example.org div#sidebar');
