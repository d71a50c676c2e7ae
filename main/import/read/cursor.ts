import type { ByteSource } from './byte-source.ts';
import { gunzipFrom, type Piece, type Position } from './gzip-members.ts';
import type { UnpackLimit } from './unpack-limit.ts';

const READ_BYTES = 256 * 1024;
const NO_BYTES = Buffer.alloc(0);

/** Bytes that can be read again. `source` is an id of `OpenFiles`. */
export interface Extent extends Position {
  source: number;
  isGzip: boolean;
  length: number;
}

async function* plainFrom(source: ByteSource, start: number, end: number): AsyncGenerator<Piece> {
  for (let offset = start; offset < end; offset += READ_BYTES) {
    yield { bytes: source.read(offset, Math.min(READ_BYTES, end - offset)), at: { offset, skip: 0 } };
    await source.pause();
  }
}

async function* piecesFrom(source: ByteSource, isGzip: boolean, from: Position, length: number): AsyncGenerator<Piece> {
  let { skip } = from;
  if (!isGzip) return yield* plainFrom(source, from.offset + skip, Math.min(source.size, from.offset + skip + length));
  for await (const piece of gunzipFrom(source, from.offset)) {
    if ('fault' in piece) yield piece;
    else if (piece.bytes.length > skip)
      yield { bytes: piece.bytes.subarray(skip), at: { ...piece.at, skip: piece.at.skip + skip } };
    skip = 'fault' in piece ? 0 : Math.max(0, skip - piece.bytes.length);
  }
}

export async function* bytesOf(source: ByteSource, extent: Extent): AsyncGenerator<Buffer> {
  let left = extent.length;
  if (left === 0) return;
  for await (const piece of piecesFrom(source, extent.isGzip, extent, left)) {
    if ('fault' in piece) return;
    yield piece.bytes.subarray(0, left);
    if ((left -= piece.bytes.length) <= 0) return;
  }
}

/** Reads forwards through what a source holds, and stops at each fault. */
export class Cursor {
  /** Those that have been read and not taken. They begin at `position`. */
  bytes: Buffer = NO_BYTES;
  position: Position;
  /** What follows `bytes`, where that is a fault. Reading goes on once it is cleared. */
  fault: Extract<Piece, { fault: string }> | undefined;
  /** Counts the bytes taken. */
  taken = 0;
  private pieces: AsyncGenerator<Piece>;

  constructor(
    readonly source: ByteSource,
    readonly isGzip: boolean,
    from: Position,
    private readonly limit: UnpackLimit,
  ) {
    this.position = from;
    this.pieces = piecesFrom(source, isGzip, from, Infinity);
  }

  /** Adds to `bytes`. False at a fault and at the end. */
  async more(): Promise<boolean> {
    if (this.fault) return false;
    const { done, value } = await this.pieces.next();
    if (done) return false;
    if (this.isGzip && 'bytes' in value) this.limit.count(value.bytes.length);
    if ('fault' in value) this.fault = value;
    else if (this.bytes.length > 0) this.bytes = Buffer.concat([this.bytes, value.bytes]);
    else [this.bytes, this.position] = [value.bytes, value.at];
    return !this.fault;
  }

  take(length: number): Buffer {
    const taken = this.bytes.subarray(0, length);
    this.bytes = this.bytes.subarray(taken.length);
    this.position = { offset: this.position.offset, skip: this.position.skip + taken.length };
    this.taken += taken.length;
    return taken;
  }

  /** Returns how many line feeds it passed. */
  async skipLineEnds(): Promise<number> {
    let lines = 0;
    while (this.bytes.length > 0 || (await this.more())) {
      let length = 0;
      for (let byte; (byte = this.bytes[length]) === 13 || byte === 10; length++) if (byte === 10) lines++;
      this.take(length);
      if (this.bytes.length > 0) break;
    }
    return lines;
  }

  /** Whether `text` comes next. */
  async isAt(text: string): Promise<boolean> {
    while (this.bytes.length < text.length && (await this.more()));
    return this.bytes.toString('latin1', 0, text.length) === text;
  }

  /** Moves to the next `text`. False, with all taken, if a fault or the end comes first. */
  async find(text: string): Promise<boolean> {
    for (;;) {
      const at = this.bytes.indexOf(text, 0, 'latin1');
      // Only what may be the start of `text` is kept, so that `position` moves on to the next gzip member.
      let kept = Math.min(text.length - 1, this.bytes.length);
      while (kept > 0 && !text.startsWith(this.bytes.toString('latin1', this.bytes.length - kept))) kept--;
      this.take(at >= 0 ? at : this.bytes.length - kept);
      if (at >= 0) return true;
      if (await this.more()) continue;
      this.take(Infinity);
      return false;
    }
  }

  async moveTo(position: Position): Promise<void> {
    await this.close();
    [this.bytes, this.position, this.fault] = [NO_BYTES, position, undefined];
    this.pieces = piecesFrom(this.source, this.isGzip, position, Infinity);
  }

  async close(): Promise<void> {
    await this.pieces.return(undefined);
  }
}
