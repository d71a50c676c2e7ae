// A WARC is mostly gzipped record by record. Reading it a member at a time gives each record a place to be read from
// again, and lets reading go on after a damaged one.
import { constants, crc32, createInflateRaw, inflateRawSync, type ZlibOptions } from 'node:zlib';
import { MAX_GZIP_HEADER_BYTES, withoutGzipHeader } from '../../crawl/fetch/gzip.ts';
import type { ByteSource } from './byte-source.ts';

const MAGIC = Buffer.of(0x1f, 0x8b, 8);
const TRAILER_BYTES = 8;
const READ_BYTES = 64 * 1024;
/**
 * Most members fit in this, and are inflated at once, which costs a tenth of a stream. All share it, since a buffer for
 * each would keep the garbage collector busy.
 */
const inlineInput = Buffer.allocUnsafe(128 * 1024);
const MAX_INLINE_BYTES = 2 * 2 ** 20;
const PEEK_BYTES = MAX_GZIP_HEADER_BYTES + 512;

/** A place in a source: `skip` bytes into what the gzip member at `offset` holds, or after `offset` in a plain file. */
export interface Position {
  offset: number;
  skip: number;
}

export type Piece = { bytes: Buffer; at: Position } | { fault: 'cut' | 'damaged'; offset: number };

export const startsMember = (source: ByteSource, offset: number): boolean => source.read(offset, 3).equals(MAGIC);

function startsRecord(source: ByteSource, offset: number): boolean {
  try {
    const data = withoutGzipHeader(source.read(offset, PEEK_BYTES));
    return inflateRawSync(data, { finishFlush: constants.Z_SYNC_FLUSH }).toString('latin1', 0, 5) === 'WARC/';
  } catch {
    return false;
  }
}

/** The offset of the first member at or after `from` that begins a record, or `end`. */
export async function findMember(source: ByteSource, from: number, end = source.size): Promise<number> {
  for (let offset = from; offset < end; offset += READ_BYTES) {
    const bytes = source.read(offset, READ_BYTES + MAGIC.length - 1);
    for (let at = bytes.indexOf(MAGIC); at >= 0; at = bytes.indexOf(MAGIC, at + 1))
      if (startsRecord(source, offset + at)) return offset + at;
    await source.pause();
  }
  return end;
}

/** What zlib gives with its option `info`, which Node's types leave out. */
type Inflated = { buffer: Buffer; engine: { bytesWritten: number } };

/** Undefined if the deflate data at `start` is too large for that, or not whole. */
function inflateAtOnce(source: ByteSource, start: number): Inflated | undefined {
  try {
    const options = { info: true, maxOutputLength: MAX_INLINE_BYTES };
    return inflateRawSync(source.readInto(inlineInput, start), options) as unknown as Inflated;
  } catch {
    return undefined;
  }
}

/** Yields the deflate data at `start`. Returns where that ends, or why it has no end. */
async function* inflate(source: ByteSource, start: number): AsyncGenerator<Buffer, number | 'cut' | 'damaged'> {
  const whole = inflateAtOnce(source, start);
  if (whole) {
    yield whole.buffer;
    return start + whole.engine.bytesWritten;
  }
  // It is read only between writes, so it must never wait for its reader.
  const inflater = createInflateRaw({ chunkSize: READ_BYTES, readableHighWaterMark: 2 ** 29 } as ZlibOptions);
  let written = (): void => undefined;
  inflater.on('error', () => written());
  try {
    for (let given = 0; inflater.bytesWritten === given;) {
      const input = source.read(start + given, READ_BYTES);
      if (input.length === 0) return 'cut';
      given += input.length;
      await new Promise<void>((resolve) => inflater.write(input, (written = () => resolve())));
      for (let output; (output = inflater.read() as Buffer | null);) yield output;
      if (inflater.errored) return 'damaged';
    }
    return start + inflater.bytesWritten;
  } finally {
    inflater.destroy();
  }
}

/** Returns where the member ends, or null if it is not whole. */
async function* readMember(source: ByteSource, offset: number): AsyncGenerator<Piece, number | null> {
  const head = source.read(offset, MAX_GZIP_HEADER_BYTES);
  if (!head.subarray(0, MAGIC.length).equals(MAGIC)) {
    // Tapes and some copying tools pad a file with zeros.
    const isPadding = /^[\0\r\n]*$/.test(head.toString('latin1')) && (await findMember(source, offset)) === source.size;
    if (!isPadding) yield { fault: 'damaged', offset };
    return null;
  }
  const chunks = inflate(source, offset + head.length - withoutGzipHeader(head).length);
  let [checksum, skip] = [0, 0];
  // The last chunk waits for the checksum.
  let last: Buffer = Buffer.alloc(0);
  try {
    let next;
    while (!(next = await chunks.next()).done) {
      if (last.length > 0) yield { bytes: last, at: { offset, skip } };
      skip += last.length;
      last = next.value;
      checksum = crc32(last, checksum);
      await source.pause();
    }
    const end = next.value;
    const trailer = typeof end === 'number' ? source.read(end, TRAILER_BYTES) : null;
    const isWrong = trailer?.length === TRAILER_BYTES && trailer.readUInt32LE() !== checksum;
    // Without its end, the record that a wrong checksum covers cannot pass for whole.
    yield { bytes: isWrong ? last.subarray(0, -TRAILER_BYTES) : last, at: { offset, skip } };
    if (typeof end === 'number' && !isWrong) return end + TRAILER_BYTES;
    yield { fault: end === 'cut' ? 'cut' : 'damaged', offset };
    return null;
  } finally {
    await chunks.return('cut');
  }
}

/** What the members from `offset` on hold. After a fault it goes on with the next member that begins a record. */
export async function* gunzipFrom(source: ByteSource, offset: number): AsyncGenerator<Piece> {
  while (offset < source.size) offset = (yield* readMember(source, offset)) ?? (await findMember(source, offset + 1));
}
