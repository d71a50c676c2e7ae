// The table of pages: every URL of a crawl, with what is known of it.
import { z } from 'zod';
import { Change, UrlState } from './urls.ts';

const text = z.string().nullable();
const number = z.number().nullable();

/** A field is null where it does not apply, as for a URL that was not fetched. A page that lacks a text has ''. */
export const PageRow = z.object({
  url: z.string(),
  status: number,
  state: UrlState,
  reason: text,
  contentType: text.describe('The media type, without its parameters.'),
  title: text.describe('Where other pages have the same title, a heading that tells this page from them.'),
  titleTag: text.describe('The title as the page gives it.'),
  titleLength: number,
  description: text,
  descriptionLength: number,
  heading: text.describe('The first `h1`, or else the first heading of the content.'),
  depth: z.number(),
  inlinks: z.number().describe('The other pages that link to it. Sitemaps and redirects do not count.'),
  outlinks: number.describe('The other addresses that it links to.'),
  words: number,
  bytes: number.describe('After decompression.'),
  responseMs: number.describe('Until the headers arrived.'),
  canonical: text.describe('Set only if it names another address.'),
  redirectsTo: text,
  referrer: text,
  language: text,
  date: text.describe("The page's own date, as YYYY-MM-DD."),
  change: Change.nullable().describe('What the latest recrawl found.'),
  changedAt: number.describe('When a recrawl last found it new, changed or gone, in ms since 1970.'),
  fetchedAt: number,
});
export type PageRow = z.infer<typeof PageRow>;

export const PageColumn = PageRow.keyof();
export type PageColumn = z.infer<typeof PageColumn>;

/** How a column is compared, filtered and shown. A `day` is text, and a `time` is a number. */
export type ColumnKind = 'address' | 'text' | 'code' | 'status' | 'number' | 'size' | 'day' | 'time';

export const columnKinds: Record<PageColumn, ColumnKind> = {
  url: 'address',
  status: 'status',
  state: 'code',
  reason: 'code',
  contentType: 'code',
  title: 'text',
  titleTag: 'text',
  titleLength: 'number',
  description: 'text',
  descriptionLength: 'number',
  heading: 'text',
  depth: 'number',
  inlinks: 'number',
  outlinks: 'number',
  words: 'number',
  bytes: 'size',
  responseMs: 'number',
  canonical: 'address',
  redirectsTo: 'address',
  referrer: 'address',
  language: 'code',
  date: 'day',
  change: 'code',
  changedAt: 'time',
  fetchedAt: 'time',
};

export const isTextual = (column: PageColumn): boolean => ['address', 'text', 'code'].includes(columnKinds[column]);

export const FilterTest = z.enum(['is', 'contains', 'above', 'atLeast', 'below', 'atMost', 'empty', 'repeated']);
export type FilterTest = z.infer<typeof FilterTest>;

export const PageFilter = z.object({
  column: PageColumn,
  test: FilterTest,
  value: z
    .string()
    .default('')
    .describe('Text, a number, a size such as `2MB`, a status class such as `4xx`, or a date. `is` takes `a,b` too.'),
  not: z.boolean().default(false),
});
export type PageFilter = z.infer<typeof PageFilter>;

export const PageQuery = z.object({
  text: z.string().default('').describe('Any part of the address, title, description or heading. `*` is any text.'),
  filters: z.array(PageFilter).max(50).default([]).describe('A row must pass all of them.'),
  sort: PageColumn.optional().describe('By default, the order of discovery. Empty cells come last either way.'),
  descending: z.boolean().default(false),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const PageListing = z
  .int()
  .describe(
    'Names the rows that a query found, in their order, so that later requests get the same while a crawl runs.',
  );

/** Which rows and columns an export of `urls` has. */
export const PageExport = PageQuery.extend({
  columns: z.array(PageColumn).min(1).optional(),
  listing: PageListing.optional(),
  positions: z.array(z.int().min(0)).optional().describe('Only these rows, counted from 0.'),
});
export type PageExport = z.infer<typeof PageExport>;

export const PageList = z.object({
  rows: z.array(PageRow.partial().required({ url: true })),
  total: z.number().describe('The rows that pass the filters.'),
  urls: z.number().describe('All rows.'),
  listing: PageListing,
});
export type PageList = z.infer<typeof PageList>;

/** The most rows that one action on selected rows takes. A rule with a pattern serves for more. */
export const MAX_ACTION_ROWS = 5000;
