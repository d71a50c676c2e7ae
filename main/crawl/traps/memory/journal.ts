import type { Ledger } from './ledger.ts';
import type { Shelf } from './shelf.ts';

/** Raise it when a record, a hash or a fingerprint changes its meaning. */
export const STATE_VERSION = 2;
const MOST_ADDITIONS = 200;
const SMALL_SNAPSHOT = 16_384;

interface Header {
  version: number;
  /** Additions belong to the snapshot of the same epoch. */
  epoch: number;
  ledgers: number[];
  shelves: [number, unknown][][];
}

function readHeader(blob: Uint8Array | undefined): { header: Header; end: number } | undefined {
  if (!blob) return undefined;
  const end = blob.indexOf(0x0a);
  try {
    const header = JSON.parse(new TextDecoder().decode(blob.subarray(0, end))) as Header;
    const whole =
      header.version === STATE_VERSION &&
      end + 1 + 4 * header.ledgers.reduce((sum, words) => sum + words, 0) === blob.length;
    return whole ? { header, end: end + 1 } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Saves ledgers and shelves as blob `NAME/0`, a snapshot, and `NAME/1` onward, what changed after it. A blob is a line
 * of JSON followed by the ledgers' words. A new snapshot is written once the additions outweigh the old one.
 */
export class Journal {
  private epoch = 0;
  private next = 0;
  private room = 0;

  constructor(
    private readonly name: string,
    private readonly ledgers: Ledger[],
    private readonly shelves: Shelf<unknown>[],
  ) {}

  save(): [name: string, blob: Uint8Array] {
    const snapshot = this.room <= 0 || this.next > MOST_ADDITIONS;
    if (snapshot) {
      // Not counted up from 0, so that a fresh start cannot adopt the additions of a state it could not read.
      this.epoch = Math.max(this.epoch + 1, Date.now());
      this.next = 0;
    }
    const words = this.ledgers.map((ledger) => ledger.take(snapshot));
    const shelves = this.shelves.map((shelf) => shelf.take(snapshot));
    const header: Header = {
      version: STATE_VERSION,
      epoch: this.epoch,
      ledgers: words.map(({ length }) => length),
      shelves,
    };
    const blob = Buffer.concat([
      Buffer.from(`${JSON.stringify(header)}\n`),
      ...words.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
    ]);
    this.account(blob);
    return [`${this.name}/${this.next++}`, blob];
  }

  /** What it cannot read, it leaves out: all of this can be learnt again. */
  restore(blobs: Map<string, Uint8Array>): void {
    for (; ; this.next++) {
      const blob = blobs.get(`${this.name}/${this.next}`);
      const read = readHeader(blob);
      if (!blob || !read || (this.next > 0 && read.header.epoch !== this.epoch)) return;
      this.epoch = read.header.epoch;
      const words = new Uint32Array(Uint8Array.from(blob.subarray(read.end)).buffer);
      let at = 0;
      read.header.ledgers.forEach((length, index) => this.ledgers[index]?.restore(words.subarray(at, (at += length))));
      read.header.shelves.forEach((entries, index) => this.shelves[index]?.restore(entries));
      this.account(blob);
    }
  }

  private account(blob: Uint8Array): void {
    this.room = this.next === 0 ? Math.max(2 * blob.length, SMALL_SNAPSHOT) : this.room - blob.length;
  }
}
