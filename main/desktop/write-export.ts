import { chunksToSave, type SaveRequest } from '../../shared/bridge.ts';
import type { Service } from '../../shared/commands.ts';
import { refuseOwnFile } from '../util/own-files.ts';
import { saveFile } from '../util/save-file.ts';

interface Watching {
  signal?: AbortSignal;
  /** Called with 0 as the export begins, and then with the bytes that are written so far. */
  onProgress?(bytes: number): void;
}

/** A file that is already there is replaced only by a whole export. */
export async function writeExport(
  service: Service,
  request: SaveRequest,
  file: string,
  { signal, onProgress }: Watching = {},
): Promise<void> {
  async function* counted(): AsyncGenerator<Buffer> {
    let bytes = 0;
    onProgress?.(bytes);
    for await (const { text, encoding } of chunksToSave(service, request)) {
      const piece = Buffer.from(text, encoding);
      yield piece;
      onProgress?.((bytes += piece.length));
    }
  }
  refuseOwnFile(file);
  await saveFile(file, counted(), signal);
}
