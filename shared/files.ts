import { z } from 'zod';
import { ExportChunk } from './exports.ts';

/** Of a document, an archive or another file that is no web page. */
export const FileInfo = z.object({
  /** As the server gives it, or else the end of its address. */
  name: z.string(),
  /** What `type:` finds it by, such as `hwp`. Null if it was not read. */
  type: z.string().nullable(),
  /** Null if it was not downloaded. */
  bytes: z.number().nullable(),
  /** A safe name to save it under. Null if it is not stored. */
  saveAs: z.string().nullable(),
  /** The first page that links to it, directly or through redirects. */
  attachedTo: z.object({ url: z.string(), title: z.string() }).nullable(),
});
export type FileInfo = z.infer<typeof FileInfo>;

export const FileChunk = ExportChunk.extend({ fetch: z.number() });
export type FileChunk = z.infer<typeof FileChunk>;

/** Without `fetch`, the latest version. */
export interface FileSource {
  crawl: string;
  url: string;
  fetch?: number;
}

/** A stored body, in pieces of base64. They are all of one version, even if a recrawl brings another meanwhile. */
export async function* chunksOfFile(
  service: { fileChunk(input: FileSource & { cursor: number }): Promise<FileChunk> },
  { crawl, url, fetch }: FileSource,
): AsyncGenerator<ExportChunk> {
  for (let cursor: number | null = 0; cursor !== null;) {
    const chunk: FileChunk = await service.fileChunk({ crawl, url, fetch, cursor });
    yield chunk;
    ({ fetch, next: cursor } = chunk);
  }
}
