import { chunksToSave, type SaveRequest } from '../../shared/bridge.ts';
import type { Service } from '../../shared/commands.ts';
import { isFolder, type ExportChunk } from '../../shared/exports.ts';
import { refuseOwnFile } from '../util/own-files.ts';
import { saveFile } from '../util/save-file.ts';
import { saveFolder } from '../util/save-folder.ts';

interface Watching {
  signal?: AbortSignal;
  /** Called with 0 as the export begins, and then with the bytes that are written so far. */
  onProgress?(bytes: number): void;
}

/** A file or folder that is already there is replaced only by a whole export. */
export async function writeExport(
  service: Service,
  request: SaveRequest,
  file: string,
  { signal, onProgress }: Watching = {},
): Promise<void> {
  async function* counted(): AsyncGenerator<ExportChunk> {
    let bytes = 0;
    onProgress?.(bytes);
    for await (const chunk of chunksToSave(service, request)) {
      yield chunk;
      for (const { base64 } of chunk.files ?? []) bytes += Buffer.byteLength(base64, 'base64');
      onProgress?.((bytes += Buffer.byteLength(chunk.text, chunk.encoding)));
    }
  }
  async function* pieces(): AsyncGenerator<Buffer> {
    for await (const { text, encoding } of counted()) yield Buffer.from(text, encoding);
  }
  refuseOwnFile(file);
  const isLoose = request.what !== 'file' && isFolder(request.what) && !request.zip;
  await (isLoose ? saveFolder(file, request.what, counted(), signal) : saveFile(file, pieces(), signal));
}
