import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { UnpackLimit } from './unpack-limit.ts';

/** Reads are synchronous, which is far quicker for small records, so the event loop gets a turn this often. */
const MAX_BUSY_MS = 20;

/** A file, or a range of one such as an entry of a ZIP. */
export interface ByteSource {
  /** Its place in `OpenFiles`, by which a record can name it. */
  readonly id: number;
  readonly size: number;
  /** Fewer bytes at its end. */
  read(offset: number, length: number): Buffer;
  /** Returns the part of `target` that it filled. */
  readInto(target: Buffer, offset: number): Buffer;
  slice(offset: number, length: number): ByteSource;
  /** To be awaited between reads. Throws if the import is cancelled. */
  pause(): Promise<void> | undefined;
}

/** The files of one import, which stay open until it ends, since their records are read again in order of time. */
export class OpenFiles {
  private readonly descriptors: number[] = [];
  private readonly sources: ByteSource[] = [];
  private pausedAt = performance.now();

  constructor(
    private readonly signal: AbortSignal,
    readonly limit = new UnpackLimit(),
  ) {}

  open(path: string): ByteSource {
    const descriptor = openSync(path, 'r');
    this.descriptors.push(descriptor);
    const { size } = fstatSync(descriptor);
    this.limit.addFile(size);
    return this.rangeOf(descriptor, 0, size);
  }

  /** Copies what cannot be read from its middle to a file that has no name, so that not even a kill leaves it behind. */
  async spool(chunks: AsyncIterable<Buffer>): Promise<ByteSource> {
    const path = join(tmpdir(), `crawldeck-${randomUUID()}`);
    const descriptor = openSync(path, 'wx+', 0o600);
    this.descriptors.push(descriptor);
    unlinkSync(path);
    for await (const chunk of chunks) {
      writeFileSync(descriptor, chunk);
      await this.pause();
    }
    return this.rangeOf(descriptor, 0, fstatSync(descriptor).size);
  }

  source(id: number): ByteSource {
    const source = this.sources[id];
    if (!source) throw new Error(`There is no source ${id}.`);
    return source;
  }

  close(): void {
    for (const descriptor of this.descriptors.splice(0)) closeSync(descriptor);
  }

  readonly pause = (): Promise<void> | undefined => {
    this.signal.throwIfAborted();
    if (performance.now() - this.pausedAt < MAX_BUSY_MS) return undefined;
    return setImmediate().then(() => void (this.pausedAt = performance.now()));
  };

  private rangeOf(descriptor: number, start: number, size: number): ByteSource {
    const available = (offset: number, length: number): number => Math.max(0, Math.min(length, size - offset));
    const source: ByteSource = {
      id: this.sources.length,
      size,
      read: (offset, length) => source.readInto(Buffer.allocUnsafe(available(offset, length)), offset),
      readInto(target, offset) {
        const length = available(offset, target.length);
        return target.subarray(0, length && readSync(descriptor, target, 0, length, start + offset));
      },
      slice: (offset, length) => this.rangeOf(descriptor, start + offset, available(offset, length)),
      pause: this.pause,
    };
    this.sources.push(source);
    return source;
  }
}
