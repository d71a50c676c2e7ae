import { pipeline, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { messageOf } from '../../../shared/problem.ts';
import { isGzip } from '../../page/sniff.ts';
import { codeOf } from './failures.ts';

const MAX_CONTENT_CODINGS = 3;
/** Up to this size, inflating synchronously costs less than a trip to the thread pool. */
const MAX_INLINE_BYTES = 2 ** 20;

const PLAIN_GZIP_START = Buffer.of(0x1f, 0x8b, 8, 0);
const GZIP_HEADER_BYTES = 10;

interface Codec {
  inline(input: Buffer, options: zlib.ZlibOptions): Buffer;
  stream(options: zlib.ZlibOptions): Transform;
  /** The `finishFlush` under which truncated input is not an error. */
  partialFlush: number;
}

const { Z_SYNC_FLUSH, BROTLI_OPERATION_FLUSH } = zlib.constants;
const gzip: Codec = { inline: zlib.gunzipSync, stream: zlib.createGunzip, partialFlush: Z_SYNC_FLUSH };
const deflate: Codec = { inline: zlib.inflateSync, stream: zlib.createInflate, partialFlush: Z_SYNC_FLUSH };
const rawDeflate: Codec = { inline: zlib.inflateRawSync, stream: zlib.createInflateRaw, partialFlush: Z_SYNC_FLUSH };
const brotli: Codec = {
  inline: zlib.brotliDecompressSync,
  stream: zlib.createBrotliDecompress,
  partialFlush: BROTLI_OPERATION_FLUSH,
};

function hasZlibHeader(bytes: Buffer): boolean {
  return bytes.length >= 2 && (bytes.readUInt8(0) & 0x0f) === 8 && bytes.readUInt16BE(0) % 31 === 0;
}

/** Outermost first. Other values, such as `none` or a charset that a server put here by mistake, are ignored. */
export function codingsOf(contentEncoding: string | undefined): string[] {
  const codings = contentEncoding?.toLowerCase().match(/\b(gzip|deflate|br|zstd|compress)\b/g);
  return codings?.reverse() ?? [];
}

/** The first bytes count for more than the label, which is often wrong. Undefined: not compressed after all. */
function codecFor(coding: string, bytes: Buffer): Codec | undefined {
  if (bytes.length === 0) return undefined;
  if (isGzip(bytes)) return gzip;
  if (coding === 'br') return brotli;
  if (coding === 'deflate') return hasZlibHeader(bytes) ? deflate : rawDeflate;
  if (coding === 'gzip') return hasZlibHeader(bytes) ? deflate : undefined;
  throw new Error(`content coding ${coding}`);
}

/**
 * Stops once it has more than `limit` bytes, so a result longer than that means "too large".
 * Rejects damaged input. Truncated input is rejected with the code Z_BUF_ERROR, unless `partial` is set.
 */
export async function decompress(body: Buffer, codings: string[], limit: number, partial: boolean): Promise<Buffer> {
  if (codings.length > MAX_CONTENT_CODINGS) throw new Error(`${codings.length} content codings`);
  for (const coding of codings) {
    const codec = codecFor(coding, body);
    if (!codec) continue;
    const options = partial ? { finishFlush: codec.partialFlush } : {};
    body = await inflate(codec, body, limit, options).catch((error: unknown) => {
      if (!hasOnlyBadTrailer(body, error)) throw error;
      return inflate(rawDeflate, body.subarray(GZIP_HEADER_BYTES), limit, options);
    });
    if (body.length > limit) break;
  }
  return body;
}

/** Like browsers, we read one gzip member whose checksum is missing or has text after it, if its data is whole. */
function hasOnlyBadTrailer(body: Buffer, error: unknown): boolean {
  const isOneMember = body.lastIndexOf(PLAIN_GZIP_START) === 0;
  return isOneMember && (codeOf(error) === 'Z_BUF_ERROR' || messageOf(error) === 'incorrect header check');
}

async function inflate(codec: Codec, input: Buffer, limit: number, options: zlib.ZlibOptions): Promise<Buffer> {
  try {
    return codec.inline(input, { ...options, maxOutputLength: MAX_INLINE_BYTES });
  } catch (error) {
    if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
  }
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of codec.stream({ ...options, chunkSize: 256 * 1024 }).end(input) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) break;
  }
  return Buffer.concat(chunks, length);
}

/** Decompresses a body of any size, a chunk at a time. */
export function decompressing(chunks: AsyncGenerator<Buffer>, codings: string[]): AsyncGenerator<Buffer> {
  if (codings.length > MAX_CONTENT_CODINGS) throw new Error(`${codings.length} content codings`);
  return codings.reduce(async function* (packed, coding) {
    let start = Buffer.alloc(0);
    for (let next; start.length < 2 && !(next = await packed.next()).done;) start = Buffer.concat([start, next.value]);
    const whole = (async function* () {
      yield start;
      yield* packed;
    })();
    const codec = codecFor(coding, start);
    // A failure destroys the stream, and so reaches whoever reads it.
    yield* codec ? pipeline(whole, codec.stream({ chunkSize: 256 * 1024 }), () => undefined) : whole;
  }, chunks);
}

/** Decompresses the first bytes of a body, for sniffing. Empty where that fails. */
export function peek(start: Buffer, codings: string[]): Buffer {
  try {
    return codings.slice(0, MAX_CONTENT_CODINGS).reduce((bytes, coding) => {
      const codec = codecFor(coding, bytes);
      return codec?.inline(bytes, { finishFlush: codec.partialFlush, maxOutputLength: MAX_INLINE_BYTES }) ?? bytes;
    }, start);
  } catch {
    return Buffer.alloc(0);
  }
}
