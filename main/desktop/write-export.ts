import type { ExportRequest } from '../../shared/bridge.ts';
import type { Service } from '../../shared/commands.ts';
import { chunksOf } from '../../shared/exports.ts';
import { refuseOwnFile } from '../util/own-files.ts';
import { saveFile } from '../util/save-file.ts';

interface Watching {
  signal?: AbortSignal;
  /** Called with 0 as the export begins, and then with the bytes that are written so far. */
  onProgress?(bytes: number): void;
}

async function* pieces(service: Service, { crawl, what, ...options }: ExportRequest): AsyncGenerator<Buffer> {
  if (what === 'rules') return yield Buffer.from((await service.exportRules({ crawl })).text);
  const chunks = chunksOf((cursor) => service.exportChunk({ crawl, what, ...options, cursor }));
  for await (const { text, encoding } of chunks) yield Buffer.from(text, encoding);
}

/** A file that is already there is replaced only by a whole export. */
export async function writeExport(
  service: Service,
  request: ExportRequest,
  file: string,
  { signal, onProgress }: Watching = {},
): Promise<void> {
  async function* counted(): AsyncGenerator<Buffer> {
    let bytes = 0;
    onProgress?.(bytes);
    for await (const piece of pieces(service, request)) {
      yield piece;
      onProgress?.((bytes += piece.length));
    }
  }
  refuseOwnFile(file);
  await saveFile(file, counted(), signal);
}
