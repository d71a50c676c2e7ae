import { createHash, randomUUID, type Hash } from 'node:crypto';
import { pipeline } from 'node:stream';
import { createGzip, gzipSync } from 'node:zlib';

export type Fields = Record<string, string | undefined>;

/** Bytes that can be read more than once, a part at a time. */
export type Payload = () => AsyncIterable<Buffer> | Iterable<Buffer>;

export interface Measure {
  bytes: number;
  digest: string;
}

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
const RECORD_END = Buffer.from('\r\n\r\n');
/** Below this, a stream costs more than the compression. */
const MAX_BUFFERED_BYTES = 2 ** 20;
/** A video or a ZIP file shrinks by less, and compressing it would take most of an export's time. */
const MAX_COMPRESSED_SHARE = 0.95;

export const newRecordId = (): string => `<urn:uuid:${randomUUID()}>`;

/** SHA-1 in base 32 is what web archives index by. Its 160 bits need no padding. */
function base32Digest(hash: Hash): string {
  const digits = BigInt(`0x${hash.digest('hex')}`)
    .toString(32)
    .padStart(32, '0');
  return `sha1:${digits.replace(/./g, (digit) => BASE32.charAt(parseInt(digit, 32)))}`;
}

export async function measure(payload: Payload, head: Buffer = Buffer.alloc(0)): Promise<Measure> {
  const hash = createHash('sha1').update(head);
  let bytes = head.length;
  for await (const part of payload()) {
    hash.update(part);
    bytes += part.length;
  }
  return { bytes, digest: base32Digest(hash) };
}

/** Judged by the first part. */
async function isCompressible(payload: Payload): Promise<boolean> {
  for await (const part of payload()) return gzipSync(part, { level: 1 }).length < part.length * MAX_COMPRESSED_SHARE;
  return false;
}

/** One record as one gzip member. Its block is `head` and then the payload. */
export async function* record(fields: Fields, head: Buffer, payload: Payload = () => []): AsyncGenerator<Buffer> {
  const block = await measure(payload, head);
  const all = {
    'WARC-Record-ID': newRecordId(),
    ...fields,
    'WARC-Block-Digest': block.digest,
    'Content-Length': block.bytes,
  };
  const lines = Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}\r\n`));
  async function* parts(): AsyncGenerator<Buffer> {
    yield Buffer.concat([Buffer.from(`WARC/1.1\r\n${lines.join('')}\r\n`), head]);
    yield* payload();
    yield RECORD_END;
  }
  if (block.bytes > MAX_BUFFERED_BYTES) {
    const gzip = createGzip({ level: (await isCompressible(payload)) ? 1 : 0, chunkSize: MAX_BUFFERED_BYTES });
    // A failure destroys the gzip stream, and so reaches whoever reads it.
    return yield* pipeline(parts(), gzip, () => undefined);
  }
  const whole: Buffer[] = [];
  for await (const part of parts()) whole.push(part);
  yield gzipSync(Buffer.concat(whole));
}
