import { createHash, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { deflateRaw, deflateRawSync } from 'node:zlib';
import type { HeaderList } from '../../../shared/urls.ts';
import type { Batch } from '../../model/batch.ts';
import { addDirectives, noDirectives } from '../../page/directives.ts';
import type { FileSink, SavedFile } from '../fetch/types.ts';

/** A download holds about this much in memory, whatever its size. */
const PART_BYTES = 2 ** 20;
/** A part that shrinks less than this is media or an archive, and the rest is stored as it is. */
const MAX_COMPRESSED_SHARE = 0.95;

/** Up to this size, handing a part to another thread costs more than compressing it. */
const MAX_INLINE_BYTES = 64 * 1024;

const deflate = promisify(deflateRaw);

/** Writes one download to the store a part at a time. */
export class StoredFile implements FileSink {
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
    /** Our name in X-Robots-Tag, or null where the operator overrides that header. */
    private readonly agent: string | null,
    private readonly write: (batch: Batch) => Promise<void>,
  ) {}

  mayKeep(headers: HeaderList): boolean {
    if (this.agent === null) return true;
    const directives = noDirectives();
    for (const [name, value] of headers) if (name === 'x-robots-tag') addDirectives(directives, value, this.agent);
    return !directives.noarchive;
  }

  async add(chunk: Buffer): Promise<void> {
    this.hash.update(chunk);
    this.bytes += chunk.length;
    this.waiting.push(chunk);
    if ((this.waitingBytes += chunk.length) >= PART_BYTES) await this.writePart();
  }

  async finish(): Promise<SavedFile> {
    const checksum = this.hash.digest('base64');
    if (this.parts === 0) return { bytes: this.bytes, body: { checksum, packed: await this.compressWaiting() } };
    if (this.waitingBytes > 0) await this.writePart();
    return { bytes: this.bytes, body: { checksum, file: this.file } };
  }

  /** For a download that failed or was aborted. */
  async drop(): Promise<void> {
    this.dropped = true;
    await this.written;
    if (this.parts > 0) await this.write({ dropFile: this.file });
  }

  private async writePart(): Promise<void> {
    if (this.dropped) return;
    const part = { file: this.file, position: this.parts++ };
    this.written = this.compressWaiting().then((packed) => this.write({ filePart: { ...part, packed } }));
    await this.written;
  }

  private async compressWaiting(): Promise<Uint8Array> {
    const part = Buffer.concat(this.waiting);
    this.waiting = [];
    this.waitingBytes = 0;
    const { level } = this;
    const packed =
      part.length <= MAX_INLINE_BYTES
        ? deflateRawSync(part, { level })
        : await deflate(part, { level, chunkSize: 256 * 1024 });
    if (packed.length > part.length * MAX_COMPRESSED_SHARE) this.level = 0;
    return packed;
  }
}
