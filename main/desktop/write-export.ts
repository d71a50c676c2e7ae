import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import type { ExportRequest } from '../../shared/bridge.ts';
import type { Service } from '../../shared/commands.ts';
import { chunksOf } from '../../shared/exports.ts';
import { CrawldeckError, messageOf } from '../../shared/problem.ts';

async function* pieces(service: Service, { crawl, what, ...options }: ExportRequest): AsyncGenerator<string | Buffer> {
  if (what === 'rules') return yield (await service.exportRules({ crawl })).text;
  const chunks = chunksOf((cursor) => service.exportChunk({ crawl, what, ...options, cursor }));
  for await (const { text, encoding } of chunks) yield encoding ? Buffer.from(text, encoding) : text;
}

/** A file that is already there is replaced only by a whole export. */
export async function writeExport(service: Service, request: ExportRequest, file: string): Promise<void> {
  const partial = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    await writeFile(partial, pieces(service, request));
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (error instanceof CrawldeckError) throw error;
    throw new CrawldeckError('folder-unwritable', { folder: file, detail: messageOf(error) });
  }
}
