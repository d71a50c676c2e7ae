// A file of byte strings, each after its length. It holds only what can be made again, so it is not synced to disk.
import { readFile, rename, rm, writeFile } from 'node:fs/promises';

const LENGTH_BYTES = 4;

/** None if there is no file. */
export async function readParts(file: string): Promise<Uint8Array[]> {
  const bytes = await readFile(file).catch(() => Buffer.alloc(0));
  const parts: Uint8Array[] = [];
  for (let at = LENGTH_BYTES; at <= bytes.length; at += LENGTH_BYTES)
    parts.push(bytes.subarray(at, (at += bytes.readUInt32BE(at - LENGTH_BYTES))));
  return parts;
}

/** No parts deletes the file. */
export async function writeParts(file: string, parts: Uint8Array[], mode: number | undefined): Promise<void> {
  const unfinished = `${file}.tmp`;
  try {
    if (parts.length === 0) return await rm(file, { force: true });
    const pieces = parts.flatMap((part) => {
      const length = Buffer.alloc(LENGTH_BYTES);
      length.writeUInt32BE(part.length);
      return [length, part];
    });
    await writeFile(unfinished, pieces, { mode, flag: 'wx' });
    await rename(unfinished, file);
  } finally {
    await rm(unfinished, { force: true });
  }
}
