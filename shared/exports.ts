import { ChangePeriod } from './changes.ts';
import { z } from 'zod';
import { Language } from './codes/phrases.ts';
import { PageExport } from './pages.ts';

/** The exports that are tables, written as JSON Lines or CSV. */
export const TableName = z.enum(['urls', 'links', 'traps', 'pages', 'log', 'findings']);
export type TableName = z.infer<typeof TableName>;

/** The exports that have a format of their own. */
export const documentFileNames = {
  warc: 'crawl.warc.gz',
  wacz: 'crawl.wacz',
  sitemap: 'sitemap.xml',
  report: 'report.html',
  changes: 'changes.html',
} as const;

/** The exports of many files, written as a folder or as a ZIP of it. */
export const FolderName = z.enum(['site', 'markdown']);
export type FolderName = z.infer<typeof FolderName>;

export const ExportName = z.enum([
  ...TableName.options,
  ...FolderName.options,
  'warc',
  'wacz',
  'sitemap',
  'report',
  'changes',
]);
export type ExportName = z.infer<typeof ExportName>;

export const ExportOptions = z.object({
  what: ExportName,
  format: z.enum(['jsonl', 'csv']).default('jsonl'),
  /** The language of the report and of the findings' descriptions. */
  language: Language.default('en'),
  /** For a sitemap: which site, if the crawl has several. By default the first page's. */
  site: z.string().optional(),
  /** For a sitemap: which file, if the pages do not fit in one. */
  part: z.int().min(1).optional(),
  /** For an export of many files: one ZIP, in place of the files themselves. */
  zip: z.boolean().optional(),
  markdown: z.boolean().optional().describe('For `pages`: each row also has `markdown`.'),
  table: PageExport.optional().describe('For `urls`: the rows, order and columns of the table of pages.'),
  /** For the digest of changes. */
  ...ChangePeriod.shape,
});
export type ExportOptions = z.infer<typeof ExportOptions>;

/** For a binary export, `encoding` is set and `text` holds the bytes in base64. */
export const ExportChunk = z.object({
  text: z.string(),
  encoding: z.literal('base64').optional(),
  /** For an export of many files, in place of `text`. A file goes on while the pieces, of any chunk, have its path. */
  files: z.array(z.object({ path: z.string(), base64: z.string() })).optional(),
  next: z.number().nullable(),
});
export type ExportChunk = z.infer<typeof ExportChunk>;

export function isTable(what: string): what is TableName {
  return TableName.safeParse(what).success;
}

export function isFolder(what: string): what is FolderName {
  return FolderName.safeParse(what).success;
}

/** Requests an export's chunks in order, until the last. */
export async function* chunksOf(request: (cursor?: number) => Promise<ExportChunk>): AsyncGenerator<ExportChunk> {
  for (let cursor: number | null | undefined; cursor !== null;) {
    const chunk: ExportChunk = await request(cursor);
    yield chunk;
    cursor = chunk.next;
  }
}
