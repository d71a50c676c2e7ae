import { decodeLetters } from '../../shared/decode-letters.ts';
import { readPeriod } from '../../shared/page-filters.ts';
import { columnKinds, type ColumnKind, type PageColumn } from '../../shared/pages.ts';
import type { Cell, ColumnCells, TableViews } from './storage.ts';

/** Text as it is compared: in lower case, and with Hangul composed, which macOS hands over in parts. */
export const fold = (text: string): string => text.normalize('NFC').toLowerCase();

/** An address is compared as it is shown, so that 공지 finds `%EA%B3%B5%EC%A7%80`. */
export const foldAddress = (address: string): string => fold(address.includes('%') ? decodeLetters(address) : address);

/** For a column in which few values differ. */
function remembering(read: (text: string) => Cell): (text: string) => Cell {
  const known = new Map<string, Cell>();
  return (text) => known.get(text) ?? known.set(text, read(text)).get(text) ?? null;
}

function textKeysFor(kind: ColumnKind): (text: string) => Cell {
  if (kind === 'day') return remembering((text) => readPeriod(text)?.[0] ?? null);
  if (kind === 'code') return remembering(fold);
  return kind === 'address' ? foldAddress : fold;
}

/** What the cells are sorted and filtered by. Null for one that is empty. */
function keysOf(column: PageColumn, cells: ColumnCells): ColumnCells {
  const keyOfText = textKeysFor(columnKinds[column]);
  return cells.map((cell) => (typeof cell !== 'string' ? (cell ?? null) : cell === '' ? null : keyOfText(cell)));
}

/** The ids of the rows that have a value, ascending, and of those that have none. */
export interface Sorted {
  filled: Int32Array;
  empty: Int32Array;
}

function sortBy(ids: Int32Array, keys: ColumnCells): Sorted {
  const hasKey = (id: number): boolean => (keys[id] ?? null) !== null;
  const filled = Array.from(ids.filter(hasKey)).sort((one, other) => {
    const a = keys[one] ?? 0;
    const b = keys[other] ?? 0;
    return a === b ? 0 : a < b ? -1 : 1;
  });
  return { filled: new Int32Array(filled), empty: ids.filter((id) => !hasKey(id)) };
}

/** While a crawl runs, reading its columns again may take at most this share of the time. */
const MAX_READING_SHARE = 0.1;

/** The columns of one state of a crawl, in memory. Each is read when it is first needed. */
export class Snapshot {
  private readonly made = new Map<string, Promise<unknown>>();
  private readonly takenAt = performance.now();
  private readingMs = 0;
  private readsUnderWay = 0;

  constructor(
    private readonly views: TableViews,
    readonly stamp: string,
  ) {}

  /** It is still being read, or is so new for the time that took that reading it again would slow the crawl. */
  get isRecent(): boolean {
    return this.readsUnderWay > 0 || performance.now() - this.takenAt < this.readingMs / MAX_READING_SHARE;
  }

  ids(): Promise<Int32Array> {
    return this.once('ids', () => this.timed(() => this.views.tableIds()));
  }

  /** By id: see `keysOf`. */
  keys(column: PageColumn): Promise<ColumnCells> {
    const read = async (): Promise<ColumnCells> => keysOf(column, await this.views.tableColumn(column));
    return this.once(`keys ${column}`, () => this.timed(read));
  }

  sorted(column: PageColumn): Promise<Sorted> {
    return this.once(`sorted ${column}`, async () => sortBy(await this.ids(), await this.keys(column)));
  }

  private async timed<Value>(read: () => Promise<Value>): Promise<Value> {
    const started = performance.now();
    this.readsUnderWay++;
    try {
      return await read();
    } finally {
      this.readsUnderWay--;
      this.readingMs += performance.now() - started;
    }
  }

  /** A failure, such as a lost connection, is not kept. */
  private once<Value>(name: string, make: () => Promise<Value>): Promise<Value> {
    let value = this.made.get(name) as Promise<Value> | undefined;
    if (!value) {
      this.made.set(name, (value = Promise.resolve().then(make)));
      value.catch(() => this.made.delete(name));
    }
    return value;
  }
}
