// zlib's own gunzip fails on a wrong checksum, which browsers ignore. So the deflate data inside is read instead.
import { createInflateRaw } from 'node:zlib';
import { isGzip } from '../../page/sniff.ts';

/** Enough for any gzip header in practice: its optional file name and comment are short. */
export const MAX_GZIP_HEADER_BYTES = 1024;
const TRAILER_BYTES = 8;

export function withoutGzipHeader(bytes: Buffer): Buffer {
  const [, , , flags = 0] = bytes;
  const hasFlag = (bit: number): boolean => (flags & bit) !== 0;
  let start = 10;
  if (hasFlag(4)) start += 2 + (bytes[10] ?? 0) + 256 * (bytes[11] ?? 0);
  for (const nameOrComment of [8, 16]) if (hasFlag(nameOrComment)) start = bytes.indexOf(0, start) + 1 || bytes.length;
  return bytes.subarray(hasFlag(2) ? start + 2 : start);
}

/** Adds chunks to `start` until it has `length` bytes, or there are no more. */
export async function readAtLeast(length: number, start: Buffer, chunks: AsyncIterator<Buffer>): Promise<Buffer> {
  for (let next; start.length < length && !(next = await chunks.next()).done;)
    start = Buffer.concat([start, next.value]);
  return start;
}

/** Yields one deflate stream, and returns the input that was read past its end. */
async function* inflateOne(start: Buffer, chunks: AsyncIterator<Buffer>): AsyncGenerator<Buffer, Buffer> {
  const inflater = createInflateRaw({ chunkSize: 256 * 1024 });
  let last = start;
  let given = 0;
  const unused = (): number => given - inflater.bytesWritten;
  // One chunk at a time, so that the unused bytes all lie in the last.
  const feed = async (): Promise<void> => {
    for (;;) {
      given += last.length;
      await new Promise((resolve) => inflater.write(last, resolve));
      if (inflater.destroyed || unused() > 0) return;
      const next = await chunks.next();
      if (next.done) return void inflater.end();
      last = next.value;
    }
  };
  feed().catch((error: Error) => inflater.destroy(error));
  yield* inflater as AsyncIterable<Buffer>;
  return last.subarray(last.length - unused());
}

/** Reads every member, as in files that were compressed apart and joined. Stray bytes after the last are ignored. */
export async function* gunzipMembers(start: Buffer, chunks: AsyncIterator<Buffer>): AsyncGenerator<Buffer> {
  while (isGzip(start)) {
    const rest = yield* inflateOne(withoutGzipHeader(start), chunks);
    start = (await readAtLeast(TRAILER_BYTES + MAX_GZIP_HEADER_BYTES, rest, chunks)).subarray(TRAILER_BYTES);
  }
}
