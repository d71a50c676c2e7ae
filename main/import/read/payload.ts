// Tools differ in whether they store a body as it was sent or decoded, and most keep the headers either way.
import { codingsOf, decompress, decompressing } from '../../crawl/fetch/decompress.ts';
import { readAtLeast } from '../../crawl/fetch/gzip.ts';
import type { OpenFiles } from './byte-source.ts';
import { bytesOf, type Extent } from './cursor.ts';

const CHUNK_LINE = /^(?:\r?\n)?([\da-f]{1,12})[ \t]*(?:;[^\r\n]*)?\r?\n/i;
const MAX_CHUNK_LINE_BYTES = 1024;
/** A body up to this size is decoded at once, which costs far less than a stream. */
const MAX_INLINE_BYTES = 2 ** 20;
const MAX_INLINE_DECODED_BYTES = 8 * 2 ** 20;

/** A body in a record, with what its headers say of it. */
export interface Payload extends Extent {
  transferEncoding?: string;
  contentEncoding?: string;
}

/** From where a chunk's line is missing, the bytes are passed on as they are. */
async function* withoutChunking(chunks: AsyncGenerator<Buffer>, length: number): AsyncGenerator<Buffer> {
  let bytes: Buffer = Buffer.alloc(0);
  for (let isFirst = true; ; isFirst = false) {
    bytes = await readAtLeast(MAX_CHUNK_LINE_BYTES, bytes, chunks);
    const [line, size = ''] = CHUNK_LINE.exec(bytes.toString('latin1', 0, MAX_CHUNK_LINE_BYTES)) ?? [];
    // A decoded body may begin with a line such as `2024` or `face`.
    if (line === undefined || (isFirst && line.length + parseInt(size, 16) > length)) break;
    let left = parseInt(size, 16);
    if (left === 0) return;
    bytes = bytes.subarray(line.length);
    while (left > bytes.length) {
      yield bytes;
      left -= bytes.length;
      const next = await chunks.next();
      if (next.done) return;
      bytes = next.value;
    }
    yield bytes.subarray(0, left);
    bytes = bytes.subarray(left);
  }
  yield bytes;
  yield* chunks;
}

async function decodeAtOnce(chunks: AsyncGenerator<Buffer>, codings: string[]): Promise<Buffer | undefined> {
  const parts: Buffer[] = [];
  for await (const chunk of chunks) parts.push(chunk);
  const body = await decompress(Buffer.concat(parts), codings, MAX_INLINE_DECODED_BYTES, true).catch(() => undefined);
  return body?.length && body.length <= MAX_INLINE_DECODED_BYTES ? body : undefined;
}

/** The body as a browser would have got it, or as much of it as can be decoded. */
export async function* decodedBody(files: OpenFiles, payload: Payload): AsyncGenerator<Buffer> {
  const { transferEncoding = '', contentEncoding = '' } = payload;
  const stored = (): AsyncGenerator<Buffer> => {
    const bytes = bytesOf(files.source(payload.source), payload);
    return /chunked/i.test(transferEncoding) ? withoutChunking(bytes, payload.length) : bytes;
  };
  const codings = codingsOf(`${contentEncoding},${transferEncoding}`);
  if (codings.length === 0) return yield* stored();
  const whole = payload.length <= MAX_INLINE_BYTES ? await decodeAtOnce(stored(), codings) : undefined;
  if (whole) return yield whole;
  let hasBegun = false;
  try {
    for await (const chunk of decompressing(stored(), codings)) {
      hasBegun ||= chunk.length > 0;
      yield chunk;
    }
  } catch {
    if (!hasBegun) yield* stored();
  }
}
