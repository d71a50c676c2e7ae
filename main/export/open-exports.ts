import { LRUCache } from 'lru-cache';
import { randomInt } from 'node:crypto';
import type { ExportChunk } from '../../shared/exports.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import type { FilePiece } from './many-files.ts';

/** Past these, the export that has waited longest for its reader is dropped. */
const MAX_OPEN_EXPORTS = 16;
const MAX_IDLE_MS = 3_600_000;
const CHUNK_BYTES = 2 ** 20;

/** The pieces of one file: all text, or all bytes. */
export type Pieces = AsyncGenerator<string | Buffer>;
type Piece = string | Buffer | FilePiece;
type AnyPieces = AsyncGenerator<Piece>;

const isOfFile = (piece: Piece): piece is FilePiece => typeof piece !== 'string' && 'path' in piece;

/** The generators of exports in progress. Each waits here between two chunks, under a random cursor that is good once. */
export class OpenExports {
  private readonly waiting = new LRUCache<number, AnyPieces>({
    max: MAX_OPEN_EXPORTS,
    ttl: MAX_IDLE_MS,
    ttlAutopurge: true,
  });

  async chunk(cursor: number | undefined, start: () => AnyPieces): Promise<ExportChunk> {
    const pieces = cursor === undefined ? start() : this.take(cursor);
    const gathered: Piece[] = [];
    let next: number | null = randomInt(2 ** 47);
    for (let length = 0; length < CHUNK_BYTES && next !== null;) {
      const piece = await pieces.next();
      if (piece.done) next = null;
      else {
        gathered.push(piece.value);
        length += isOfFile(piece.value) ? piece.value.path.length + piece.value.bytes.length : piece.value.length;
      }
    }
    if (next !== null) this.waiting.set(next, pieces);
    const files = gathered.filter(isOfFile).map(({ path, bytes }) => ({ path, base64: bytes.toString('base64') }));
    if (files.length > 0) return { text: '', files, next };
    return gathered.every((piece) => Buffer.isBuffer(piece))
      ? { text: Buffer.concat(gathered).toString('base64'), encoding: 'base64', next }
      : { text: gathered.join(''), next };
  }

  private take(cursor: number): AnyPieces {
    const pieces = this.waiting.get(cursor);
    if (!pieces) throw new CrawldeckError('export-lapsed');
    this.waiting.delete(cursor);
    return pieces;
  }
}
