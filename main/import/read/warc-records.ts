// The records of one WARC file, each checked as far as the file allows. Libraries give up at the first damaged one.
import type { ByteSource, OpenFiles } from './byte-source.ts';
import { Cursor, type Extent } from './cursor.ts';
import { digestCheck } from './digests.ts';
import { findMember, gunzipFrom, startsMember, type Position } from './gzip-members.ts';

const VERSION_LINE = /^WARC\/\d\.\d+[ \t]*\r?\n/;
const MAX_FIELDS_BYTES = 256 * 1024;
/** Enough of a block for any HTTP head. */
const START_BYTES = 256 * 1024;
/** A record that lies deeper in a gzip member would take too long to reach again, as in a file that is gzipped whole. */
const MAX_SKIP_BYTES = 64 * 1024;
/** How far to look for a gzipped record in a file whose start is damaged. */
const MAX_LEADING_DAMAGE_BYTES = 64 * 2 ** 20;
/** A damaged record may have swallowed good ones, so its block is searched. This keeps the time for that linear. */
const MAX_REREAD_TIMES = 20;

export interface WarcRecord {
  /** By name in lower case. */
  fields: Map<string, string>;
  block: Extent;
  /** The block's first bytes. */
  start: Buffer;
  /** In the file as it is stored, or as it is unpacked if it was gzipped whole. */
  offset: number;
}

export interface WarcFault {
  fault: 'cut' | 'damaged';
  offset: number;
  /** Of the record that is lost, if that much of it could be read. */
  url?: string;
}

/** WARC 1.0 shows an address in angle brackets, and wget writes them. */
export const withoutBrackets = (text: string | undefined): string | undefined => text?.replace(/^<(.*)>$/, '$1');

function parseFields(text: string): Map<string, string> {
  const fields = new Map<string, string>();
  for (const line of text.replace(/\r?\n[ \t]+/g, ' ').split('\n')) {
    const colon = line.indexOf(':');
    const name = line.slice(0, Math.max(0, colon)).trim().toLowerCase();
    if (name && !fields.has(name)) fields.set(name, line.slice(colon + 1).trim());
  }
  return fields;
}

/** The length of a head with the empty line that ends it, or -1. */
export function headLength(bytes: Buffer): number {
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) {
    if (bytes[at + 1] === 10) return at + 2;
    if (bytes[at + 1] === 13 && bytes[at + 2] === 10) return at + 3;
  }
  return -1;
}

/** Reads the record at the cursor. `record` is left out unless it is whole. */
async function readRecord(cursor: Cursor, offset: number): Promise<{ record?: WarcRecord; url?: string }> {
  while (headLength(cursor.bytes) < 0 && cursor.bytes.length < MAX_FIELDS_BYTES && (await cursor.more()));
  const head = headLength(cursor.bytes);
  const text = cursor.take(head < 0 ? MAX_FIELDS_BYTES : head).toString();
  const fields = parseFields(text);
  const url = withoutBrackets(fields.get('warc-target-uri'));
  const length = /^\d{1,15}$/.test(fields.get('content-length') ?? '') ? Number(fields.get('content-length')) : -1;
  // A second version line shows that a head was cut, and another record follows it.
  const isOneHead = VERSION_LINE.test(text) && !/WARC\/1\.[01]\r\n/.test(text.slice(1));
  if (head < 0 || length < 0 || !isOneHead || !fields.has('warc-type')) return { url };

  const block = { ...cursor.position, source: cursor.source.id, isGzip: cursor.isGzip, length };
  // wget gives a revisit the digest of a block that it then leaves out.
  const digest = digestCheck(fields.get('warc-type') === 'revisit' ? undefined : fields.get('warc-block-digest'));
  const start: Buffer[] = [];
  for (let left = length; left > 0;) {
    if (cursor.bytes.length === 0 && !(await cursor.more())) return { url };
    const bytes = cursor.take(left);
    if (length - left < START_BYTES) start.push(bytes);
    digest.add(bytes);
    left -= bytes.length;
  }
  const endsThere = (await cursor.skipLineEnds()) >= 2 || cursor.bytes.length === 0 || (await cursor.isAt('WARC/'));
  if (!endsThere || !digest.passes()) return { url };
  return { record: { fields, block, offset, start: start.length === 1 ? (start[0] as Buffer) : Buffer.concat(start) } };
}

/** Goes on in an unpacked copy of the members from `position` on. */
async function* fromUnpacked(files: OpenFiles, source: ByteSource, position: Position): Records {
  const faults: WarcFault[] = [];
  async function* unpacked(): AsyncGenerator<Buffer> {
    for await (const piece of gunzipFrom(source, position.offset)) {
      if ('fault' in piece) faults.push(piece);
      else {
        files.limit.count(piece.bytes.length);
        yield piece.bytes;
      }
    }
  }
  const copy = await files.spool(unpacked());
  let isCut = false;
  for await (const item of recordsFrom(files, new Cursor(copy, false, { ...position, offset: 0 }, files.limit))) {
    isCut ||= 'fault' in item && item.fault === 'cut';
    yield item;
  }
  yield* faults.filter(({ fault }) => !(isCut && fault === 'cut'));
}

type Records = AsyncGenerator<WarcRecord | WarcFault>;

async function* recordsFrom(files: OpenFiles, cursor: Cursor): Records {
  const { source, isGzip } = cursor;
  const offsetOf = ({ offset, skip }: Position): number => (isGzip ? offset : offset + skip);
  let reread = 0;
  /** The last fault, which covers all up to the next record. */
  let reported: number | undefined;
  try {
    for (;;) {
      await cursor.skipLineEnds();
      if (!(await cursor.isAt('WARC/'))) {
        const offset = offsetOf(cursor.position);
        const isStray = /[^\0\s]/.test(cursor.bytes.toString('latin1', 0, 64));
        if (isStray && reported === undefined) yield { fault: 'damaged', offset: (reported = offset) };
        if (await cursor.find('WARC/')) continue;
        const { fault } = cursor;
        if (!fault) return;
        if (fault.offset !== reported) yield fault;
        [reported, cursor.fault] = [fault.offset, undefined];
        continue;
      }
      const { position, taken } = cursor;
      if (isGzip && position.skip > MAX_SKIP_BYTES) return yield* fromUnpacked(files, source, position);
      const { record, url } = await readRecord(cursor, offsetOf(position));
      if (record) {
        reported = undefined;
        yield record;
        continue;
      }
      const isAtEnd = cursor.bytes.length === 0 && !(await cursor.more()) && cursor.fault?.fault !== 'damaged';
      if (url !== undefined || reported === undefined)
        yield { fault: isAtEnd ? 'cut' : 'damaged', offset: (reported = offsetOf(position)), url };
      reread += cursor.taken - taken;
      if (reread <= MAX_REREAD_TIMES * source.size) await cursor.moveTo({ ...position, skip: position.skip + 1 });
    }
  } finally {
    await cursor.close();
  }
}

/** Plain or gzipped, whatever its name says. */
export async function* warcRecordsIn(files: OpenFiles, source: ByteSource): Records {
  const searched = source.read(0, 5).toString() === 'WARC/' ? 0 : Math.min(source.size, MAX_LEADING_DAMAGE_BYTES);
  const isGzip = startsMember(source, 0) || (await findMember(source, 0, searched)) < searched;
  yield* recordsFrom(files, new Cursor(source, isGzip, { offset: 0, skip: 0 }, files.limit));
}
