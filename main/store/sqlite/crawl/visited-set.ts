import type { KnownUrl } from '../../../model/records.ts';
import type { Connection } from '../connection.ts';
import { BloomFilter } from './bloom-filter.ts';

const MAX_CACHED_URLS = 20_000;
const MIN_FILTER_KEYS = 100_000;
const KEYS_PER_STEP = 5000;

/**
 * Which URLs the crawl has met. A cache answers for the links that every page repeats, the Bloom filter's
 * "no" answers for new ones, and its "maybe" is checked against the exact index.
 */
export class VisitedSet {
  private readonly byKey = new Map<string, KnownUrl>();
  private readonly byId = new Map<number, KnownUrl>();
  private filter = new BloomFilter(MIN_FILTER_KEYS);
  /** The filter is filled a step at a time, so that a large crawl opens at once. Until then it is not asked. */
  private fillingAfter: number | null = 0;

  constructor(private readonly db: Connection) {
    this.startFilling();
  }

  get bloomFill(): number {
    return this.filter.fill;
  }

  get(key: string): KnownUrl | undefined {
    const cached = this.byKey.get(key);
    if (cached || (this.fillingAfter === null && !this.filter.mayHave(key))) return cached;
    const known = this.db.get<KnownUrl>('SELECT id, state, reason, depth FROM urls WHERE key = ?', key);
    if (known) this.remember(key, known);
    return known;
  }

  add(key: string, known: KnownUrl): void {
    this.remember(key, known);
    if (this.fillingAfter !== null) return;
    this.filter.add(key);
    if (this.filter.overfull) this.startFilling();
  }

  /** Keeps the cache in step with a row that has just changed. */
  update(id: number, fields: Partial<KnownUrl>): void {
    const cached = this.byId.get(id);
    if (cached) Object.assign(cached, fields);
  }

  /** For use after a bulk change, where the ids of the rows are not known. */
  forgetCache(): void {
    this.byKey.clear();
    this.byId.clear();
  }

  fillSome(): void {
    if (this.fillingAfter === null) return;
    const rows = this.db.all<{ id: number; key: string }>(
      'SELECT id, key FROM urls WHERE id > ? ORDER BY id LIMIT ?',
      this.fillingAfter,
      KEYS_PER_STEP,
    );
    for (const { key } of rows) this.filter.add(key);
    this.fillingAfter = rows.length < KEYS_PER_STEP ? null : (rows.at(-1)?.id ?? null);
  }

  private startFilling(): void {
    const urls = this.db.get<{ last: number | null }>('SELECT max(id) AS last FROM urls')?.last ?? 0;
    this.filter = new BloomFilter(Math.max(MIN_FILTER_KEYS, urls * 4));
    this.fillingAfter = 0;
  }

  private remember(key: string, known: KnownUrl): void {
    if (this.byKey.size >= MAX_CACHED_URLS) this.forgetCache();
    this.byKey.set(key, known);
    this.byId.set(known.id, known);
  }
}
