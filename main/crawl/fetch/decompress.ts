import { pipeline, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { isGzip } from '../../page/sniff.ts';
import { codeOf } from './failures.ts';
import { gunzipMembers, MAX_GZIP_HEADER_BYTES, readAtLeast, withoutGzipHeader } from './gzip.ts';
import { decompressZstd, isZstd } from './zstd.ts';

const MAX_CONTENT_CODINGS = 3;
/** Up to this size, inflating synchronously costs less than a trip to the thread pool. */
const MAX_INLINE_BYTES = 2 ** 20;
const PLAIN_GZIP_START = Buffer.of(0x1f, 0x8b, 8, 0);

type Chunks = AsyncIterable<Buffer> | Buffer[];

interface Codec {
  /** With `partial`, input that is cut short is no error. */
  inline?(input: Buffer, partial: boolean): Buffer;
  stream(input: Chunks, partial: boolean): AsyncIterable<Buffer>;
}

function zlibCodec(
  inline: (input: Buffer, options: zlib.ZlibOptions) => Buffer,
  create: (options: zlib.ZlibOptions) => Transform,
  partialFlush = zlib.constants.Z_SYNC_FLUSH,
): Codec {
  const flush = (partial: boolean): zlib.ZlibOptions => (partial ? { finishFlush: partialFlush } : {});
  return {
    inline: (input, partial) => inline(input, { ...flush(partial), maxOutputLength: MAX_INLINE_BYTES }),
    // A failure destroys the stream, and so reaches whoever reads it.
    stream: (input, partial) => pipeline(input, create({ ...flush(partial), chunkSize: 256 * 1024 }), () => undefined),
  };
}

const gzip = zlibCodec(zlib.gunzipSync, zlib.createGunzip);
const deflate = zlibCodec(zlib.inflateSync, zlib.createInflate);
const rawDeflate = zlibCodec(zlib.inflateRawSync, zlib.createInflateRaw);
const brotli = zlibCodec(zlib.brotliDecompressSync, zlib.createBrotliDecompress, zlib.constants.BROTLI_OPERATION_FLUSH);
const zstd: Codec = { stream: decompressZstd };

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
  if (coding === 'zstd' || isZstd(bytes)) return zstd;
  if (coding === 'br') return brotli;
  if (coding === 'deflate') return hasZlibHeader(bytes) ? deflate : rawDeflate;
  if (coding === 'gzip') return hasZlibHeader(bytes) ? deflate : undefined;
  throw new Error(`content coding ${coding}`);
}

/** Whether the body is in a format that marks its own end, so that decompressing it shows whether it is whole. */
export function marksItsEnd(body: Buffer, [coding]: string[]): boolean {
  return coding !== undefined && coding !== 'compress' && codecFor(coding, body) !== undefined;
}

/** What follows the header of a gzip or zlib stream: deflate data, and then the checksum, which browsers ignore. */
function withoutHeader(codec: Codec, bytes: Buffer): Buffer | undefined {
  if (codec === gzip) return withoutGzipHeader(bytes);
  return codec === deflate ? bytes.subarray(2) : undefined;
}

async function inflate(codec: Codec, input: Buffer, limit: number, partial: boolean): Promise<Buffer> {
  try {
    if (codec.inline) return codec.inline(input, partial);
  } catch (error) {
    if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
  }
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of codec.stream([input], partial)) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) break;
  }
  return Buffer.concat(chunks, length);
}

/**
 * Stops once it has more than `limit` bytes, so a result longer than that means "too large".
 * Rejects damaged data, but not a wrong or missing trailer. Input that is cut short is rejected with the code
 * Z_BUF_ERROR, unless `partial` is set.
 */
export async function decompress(body: Buffer, codings: string[], limit: number, partial: boolean): Promise<Buffer> {
  if (codings.length > MAX_CONTENT_CODINGS) throw new Error(`${codings.length} content codings`);
  for (const coding of codings) {
    const codec = codecFor(coding, body);
    if (!codec) continue;
    body = await inflate(codec, body, limit, partial).catch((error: unknown) => {
      const data = withoutHeader(codec, body);
      // The first of several gzip members would be only a part of the page.
      if (!data || data.includes(PLAIN_GZIP_START)) throw error;
      return inflate(rawDeflate, data, limit, partial);
    });
    if (body.length > limit) break;
  }
  return body;
}

/** Decompresses a body of any size, a chunk at a time. Like a browser, it checks no trailer. */
export function decompressing(chunks: AsyncGenerator<Buffer>, codings: string[]): AsyncGenerator<Buffer> {
  if (codings.length > MAX_CONTENT_CODINGS) throw new Error(`${codings.length} content codings`);
  return codings.reduce(async function* (packed, coding) {
    const start = await readAtLeast(MAX_GZIP_HEADER_BYTES, Buffer.alloc(0), packed);
    const codec = codecFor(coding, start);
    if (codec === gzip) return yield* gunzipMembers(start, packed);
    const data = codec && withoutHeader(codec, start);
    const whole = (async function* () {
      yield data ?? start;
      yield* packed;
    })();
    yield* codec ? (data ? rawDeflate : codec).stream(whole, false) : whole;
  }, chunks);
}

/** Decompresses the first bytes of a body, for sniffing. Empty where that fails, and null for zstd, which needs more. */
export function peek(start: Buffer, codings: string[]): Buffer | null {
  try {
    return codings.slice(0, MAX_CONTENT_CODINGS).reduce<Buffer | null>((bytes, coding) => {
      const codec = bytes && codecFor(coding, bytes);
      if (!codec) return bytes;
      const data = withoutHeader(codec, bytes);
      return (data ? rawDeflate : codec).inline?.(data ?? bytes, true) ?? null;
    }, start);
  } catch {
    return Buffer.alloc(0);
  }
}
