import { createCipheriv } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';

/** The files of a ZIP, in the order stored. */
export async function unzipped(file: string) {
  const zip = await yauzl.openPromise(file);
  const entries = new Map<string, { bytes: Buffer; isStored: boolean }>();
  for await (const entry of zip.eachEntry()) {
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    entries.set(entry.fileName, { bytes, isStored: entry.compressionMethod === 0 });
  }
  return entries;
}

/** Bytes that do not compress, and are the same in every run. */
export const noise = (length: number, seed = 0) =>
  createCipheriv('aes-128-ctr', Buffer.alloc(16, seed), Buffer.alloc(16)).update(Buffer.alloc(length));
