const INITIAL_SLOTS = 64;
const MAX_LOAD_SHARE = 0.75;

/** Open addressing over pairs of key and value. Keys are hashes already; 0 marks a free slot. */
function slotOf(table: Uint32Array, key: number): number {
  const mask = table.length - 1;
  let at = (key << 1) & mask;
  while (table[at] !== key && table[at] !== 0) at = (at + 2) & mask;
  return at;
}

/**
 * A map from hashes to 32-bit numbers, at about 14 bytes an entry. At its limit it starts a second table and drops
 * the one before, so it forgets what has not been written for longest. An absent entry reads as 0.
 */
export class HashTable {
  private current = new Uint32Array(2 * INITIAL_SLOTS);
  private previous: Uint32Array | undefined;
  private count = 0;
  private changes: number[] = [];

  /** `maxSlots` is a power of two. */
  constructor(private readonly maxSlots: number) {}

  get bytes(): number {
    return this.current.byteLength + (this.previous?.byteLength ?? 0);
  }

  get(hash: number): number {
    const key = hash >>> 0 || 1;
    const at = slotOf(this.current, key);
    if (this.current[at] === key) return this.current[at + 1] ?? 0;
    return this.previous?.[slotOf(this.previous, key) + 1] ?? 0;
  }

  set(hash: number, value: number): void {
    if (this.put(hash >>> 0 || 1, value >>> 0)) this.changes.push(hash >>> 0 || 1, value);
  }

  /** Keys and values in turn: everything, or what was written since the last call. */
  take(everything: boolean): Uint32Array {
    const changes = this.changes;
    this.changes = [];
    if (!everything) return Uint32Array.from(changes);
    const pairs = new Uint32Array(this.bytes / 4);
    let length = 0;
    for (const table of [this.previous ?? [], this.current]) {
      for (let at = 0; at < table.length; at += 2) {
        if (!table[at]) continue;
        pairs[length++] = table[at] ?? 0;
        pairs[length++] = table[at + 1] ?? 0;
      }
    }
    return pairs.subarray(0, length);
  }

  restore(pairs: Uint32Array): void {
    // Pairs come in table order, which would pile up in a table that is still small.
    while (this.current.length * MAX_LOAD_SHARE < pairs.length && this.current.length < 2 * this.maxSlots) this.grow();
    for (let at = 0; at < pairs.length; at += 2) this.put(pairs[at] ?? 1, pairs[at + 1] ?? 0);
  }

  private put(key: number, value: number): boolean {
    const at = slotOf(this.current, key);
    const isNew = this.current[at] !== key;
    if (!isNew && this.current[at + 1] === value) return false;
    this.current[at] = key;
    this.current[at + 1] = value;
    if (isNew && ++this.count > (this.current.length / 2) * MAX_LOAD_SHARE) this.grow();
    return true;
  }

  private grow(): void {
    const full = this.current;
    const atLimit = full.length >= 2 * this.maxSlots;
    this.current = new Uint32Array(atLimit ? full.length : 2 * full.length);
    this.count = 0;
    if (atLimit) this.previous = full;
    else for (let at = 0; at < full.length; at += 2) if (full[at]) this.put(full[at] ?? 1, full[at + 1] ?? 0);
  }
}
