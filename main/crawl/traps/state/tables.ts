import { hashText, mix } from '../features/hash.ts';
import { HashTable } from './hash-table.ts';
import { RecordTable } from './record-table.ts';
import { VERSION_2_SALTS } from './version-2.ts';

/** With two generations of 8-byte slots, a hash table stops at 8 MiB. */
const MAX_SLOTS = 1 << 19;
/** Estimates of memory, which only decide when a quiet host is unloaded. */
const BYTES = { emptyHost: 2500, record: 400 };

type HashSet = Pick<SaltedTable, 'has' | 'add' | 'delete'>;
type HashCounter = Pick<SaltedTable, 'get' | 'increment' | 'delete'>;
export type HashMap = Pick<SaltedTable, 'get' | 'set' | 'has' | 'delete'>;

/**
 * Makes the tables of one detector, or of the model. They are saved under their names, and restored with the host.
 * Keys and values are 32-bit numbers, such as `url.id`, `hashText(text)` or `mix(a, b)`; an absent key reads as 0.
 * Old entries are forgotten at the memory limit, and on a large host one key in some thousands meets another's entry.
 */
export interface Tables {
  set(name: string): HashSet;
  counter(name: string): HashCounter;
  map(name: string): HashMap;
  records<Item>(name: string, maxRecords: number, bytesEach?: number): RecordTable<Item>;
}

/** The base of a class that declares its tables as fields: `readonly seen = this.tables.set('seen')`. */
export abstract class SavedState {
  constructor(protected readonly tables: Tables) {}
}

/** All sets, counters and maps of a host share one hash table, and so one memory limit. A salt keeps them apart. */
class SaltedTable {
  constructor(
    private readonly table: HashTable,
    private readonly salt: number,
  ) {}

  get(key: number): number {
    return this.table.get(mix(key, this.salt));
  }

  set(key: number, value: number): void {
    this.table.set(mix(key, this.salt), value);
  }

  has(key: number): boolean {
    return this.get(key) !== 0;
  }

  add(key: number): void {
    this.set(key, 1);
  }

  delete(key: number): void {
    this.set(key, 0);
  }

  /** Returns the new count. */
  increment(key: number): number {
    const count = this.get(key) + 1;
    this.set(key, count);
    return count;
  }
}

/** All that is saved of one host. Every table has a limit; together they come to about 30 MB at most. */
export class HostState {
  /** Clauses have a table to themselves, since they would soon push everything else out of the shared one. */
  readonly clauses = new HashTable(MAX_SLOTS);
  readonly shared = new HashTable(MAX_SLOTS);
  readonly records = new Map<string, { table: RecordTable<unknown>; bytesEach: number }>();

  get bytes(): number {
    let bytes = BYTES.emptyHost + this.clauses.bytes + this.shared.bytes;
    for (const { table, bytesEach } of this.records.values()) bytes += table.size * bytesEach;
    return bytes;
  }

  tablesOf(owner: string): Tables {
    const salted = (name: string): SaltedTable =>
      new SaltedTable(this.shared, VERSION_2_SALTS[owner]?.[name] ?? hashText(`${owner}.${name}`));
    const records = <Item>(name: string, maxRecords: number, bytesEach = BYTES.record): RecordTable<Item> => {
      const table = new RecordTable<Item>(maxRecords);
      this.records.set(`${owner}.${name}`, { table, bytesEach });
      return table;
    };
    return { set: salted, counter: salted, map: salted, records };
  }
}
