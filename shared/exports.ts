import { z } from 'zod';
import { Language } from './codes/phrases.ts';

/** Rows, as JSON Lines or CSV. */
export const TableName = z.enum(['urls', 'links', 'traps', 'pages', 'log', 'findings']);
export type TableName = z.infer<typeof TableName>;

/** The exports that have a format of their own. */
export const documentFileNames = { warc: 'crawl.warc.gz', sitemap: 'sitemap.xml', report: 'report.html' } as const;

export const ExportName = z.enum([...TableName.options, 'warc', 'sitemap', 'report']);
export type ExportName = z.infer<typeof ExportName>;

export const ExportOptions = z.object({
  what: ExportName,
  format: z.enum(['jsonl', 'csv']).default('jsonl'),
  /** Of the report and of the findings' sentences. */
  language: Language.default('en'),
  /** Whose sitemap, where the crawl has several sites. By default that of the first page. */
  site: z.string().optional(),
  /** Which sitemap, where the pages are too many for one. */
  part: z.int().min(1).optional(),
});
export type ExportOptions = z.infer<typeof ExportOptions>;

/** With an `encoding`, `text` stands for bytes. */
export const ExportChunk = z.object({
  text: z.string(),
  encoding: z.literal('base64').optional(),
  next: z.number().nullable(),
});
export type ExportChunk = z.infer<typeof ExportChunk>;

export function isTable(what: string): what is TableName {
  return TableName.safeParse(what).success;
}

/** Asks for one chunk after another, to the last. */
export async function* chunksOf(ask: (cursor?: number) => Promise<ExportChunk>): AsyncGenerator<ExportChunk> {
  for (let cursor: number | null | undefined; cursor !== null;) {
    const chunk: ExportChunk = await ask(cursor);
    yield chunk;
    cursor = chunk.next;
  }
}
