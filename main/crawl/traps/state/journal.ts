import type { HostState } from './tables.ts';
import { upgradeHeader } from './version-2.ts';

/** Raise it when a record, a hash or a fingerprint changes its meaning, and upgrade the last version in `readBlob`. */
export const STATE_VERSION = 3;
/** Bounds how many blobs must be read to load a host. */
const MAX_ADDITIONS = 200;
/** However small a snapshot is, this much may be added before the next, or a new host would write one at every save. */
const MIN_ADDED_BYTES = 16_384;

interface Header {
  version: number;
  /** Additions belong to the snapshot of the same epoch. */
  epoch: number;
  /** How many 32-bit words follow for each hash table. */
  lengths: number[];
  records: Record<string, [number, unknown][]>;
}

/** Undefined for a blob that is damaged, or of a version that this program does not know. */
function readBlob(blob: Uint8Array): (Header & { words: Uint32Array }) | undefined {
  const end = blob.indexOf(0x0a);
  const json = new TextDecoder().decode(blob.subarray(0, end));
  try {
    const header = JSON.parse(json) as Header;
    if (header.version === 2) Object.assign(header, upgradeHeader(json));
    else if (header.version !== STATE_VERSION) return undefined;
    const words = new Uint32Array(Uint8Array.from(blob.subarray(end + 1)).buffer);
    return words.length === header.lengths.reduce((sum, length) => sum + length, 0) ? { ...header, words } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Saves a host's state as blob `NAME/0`, a snapshot, and `NAME/1` onward, what changed after it. A blob is a line of
 * JSON followed by the words of the hash tables. A new snapshot is written once the additions outweigh the old one.
 */
export class Journal {
  private epoch = 0;
  private next = 0;
  private bytesUntilSnapshot = 0;

  constructor(
    private readonly name: string,
    private readonly state: HostState,
  ) {}

  save(): [name: string, blob: Uint8Array] {
    const snapshot = this.bytesUntilSnapshot <= 0 || this.next > MAX_ADDITIONS;
    // The epoch is a time, so that a fresh start cannot adopt the additions of a state it could not read.
    if (snapshot) [this.epoch, this.next] = [Math.max(this.epoch + 1, Date.now()), 0];
    const words = [this.state.clauses.take(snapshot), this.state.shared.take(snapshot)];
    const records: Header['records'] = {};
    for (const [name, { table }] of this.state.records) {
      const entries = table.take(snapshot);
      if (entries.length > 0) records[name] = entries;
    }
    const header: Header = {
      version: STATE_VERSION,
      epoch: this.epoch,
      lengths: words.map(({ length }) => length),
      records,
    };
    const blob = Buffer.concat([
      Buffer.from(`${JSON.stringify(header)}\n`),
      ...words.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
    ]);
    this.count(blob);
    return [`${this.name}/${this.next++}`, blob];
  }

  /** Stops at the first blob that it cannot read. What is missing is learnt again as the crawl goes on. */
  restore(blobs: Map<string, Uint8Array>): void {
    const { clauses, shared, records } = this.state;
    for (; ; this.next++) {
      const blob = blobs.get(`${this.name}/${this.next}`);
      const read = blob && readBlob(blob);
      if (!blob || !read || (this.next > 0 && read.epoch !== this.epoch)) return;
      this.epoch = read.epoch;
      clauses.restore(read.words.subarray(0, read.lengths[0]));
      shared.restore(read.words.subarray(read.lengths[0]));
      for (const [name, { table }] of records) for (const [id, item] of read.records[name] ?? []) table.put(id, item);
      // Older state is not counted, so the next save replaces it with a snapshot.
      if (read.version === STATE_VERSION) this.count(blob);
    }
  }

  private count({ length }: Uint8Array): void {
    this.bytesUntilSnapshot =
      this.next === 0 ? Math.max(2 * length, MIN_ADDED_BYTES) : this.bytesUntilSnapshot - length;
  }
}
