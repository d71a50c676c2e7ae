import { createHash, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';
import type { HeaderList } from '../../../shared/urls.ts';
import { addDirectives, noDirectives } from '../../page/directives.ts';
import type { Run } from '../engine/run.ts';
import type { FileSink, SavedFile } from '../fetch/types.ts';

/** A download holds about this much in memory, whatever its size. */
export const PART_BYTES = 2 ** 20;
/** A part that shrinks less than this is media or an archive, and the rest is stored as it is. */
const WORTH_PACKING = 0.95;

const deflate = promisify(deflateRaw);

/** Writes one download to the store a part at a time. */
export class StoringKeeper implements FileSink {
  private readonly hash = createHash('sha256');
  private readonly file = randomUUID();
  private waiting: Buffer[] = [];
  private waitingBytes = 0;
  private bytes = 0;
  private parts = 0;
  private level = 1;
  private written: Promise<void> = Promise.resolve();
  private dropped = false;

  constructor(
    private readonly run: Run,
    private readonly key: string,
  ) {}

  mayKeep(headers: HeaderList): boolean {
    const { policy } = this.run;
    const directives = noDirectives();
    for (const [name, value] of headers) if (name === 'x-robots-tag') addDirectives(directives, value, policy.agent);
    return !directives.noarchive || policy.ignoresRobots(this.key);
  }

  async add(chunk: Buffer): Promise<void> {
    this.hash.update(chunk);
    this.bytes += chunk.length;
    this.waiting.push(chunk);
    if ((this.waitingBytes += chunk.length) >= PART_BYTES) await this.writePart();
  }

  async finish(): Promise<SavedFile> {
    const checksum = this.hash.digest('base64');
    if (this.parts === 0) return { bytes: this.bytes, body: { checksum, packed: await this.packWaiting() } };
    if (this.waitingBytes > 0) await this.writePart();
    return { bytes: this.bytes, body: { checksum, file: this.file } };
  }

  /** For a download that failed or was called back. */
  async drop(): Promise<void> {
    this.dropped = true;
    await this.written;
    if (this.parts > 0) await this.run.write({ dropFile: this.file });
  }

  private async writePart(): Promise<void> {
    if (this.dropped) return;
    const part = { file: this.file, position: this.parts++ };
    this.written = this.packWaiting().then((packed) => this.run.write({ filePart: { ...part, packed } }));
    // A store that cannot be written ends the crawl; it is no fault of the file's.
    this.run.track(this.written);
    await this.written;
  }

  private async packWaiting(): Promise<Uint8Array> {
    const part = Buffer.concat(this.waiting);
    this.waiting = [];
    this.waitingBytes = 0;
    const packed = await deflate(part, { level: this.level, chunkSize: 256 * 1024 });
    if (packed.length > part.length * WORTH_PACKING) this.level = 0;
    return packed;
  }
}
