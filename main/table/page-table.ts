import { LRUCache } from 'lru-cache';
import { randomInt } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { CheckedInput } from '../../shared/commands.ts';
import { PageColumn, type PageList, type PageQuery, type PageRow } from '../../shared/pages.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { runQuery, SEARCHED_COLUMNS } from './query.ts';
import { Snapshot } from './snapshot.ts';
import type { TableViews } from './storage.ts';

/** A snapshot of 100,000 pages takes about 100 MB, so one that nobody uses is dropped. */
const MAX_IDLE_MS = 10 * 60_000;
const MAX_LISTINGS = 32;
/** A listing takes four bytes a row, so a longer one counts as several, but leaves room for three more. */
const ROWS_PER_LISTING = 1_000_000;
const weightOf = ({ ids }: Listing): number =>
  Math.min(1 + Math.floor(ids.length / ROWS_PER_LISTING), MAX_LISTINGS / 4);
/** A larger crawl's columns are read only when they are used. */
const MAX_PREPARED_URLS = 300_000;

/** The rows that a query found. They keep their places while the crawl goes on; their cells are always read anew. */
interface Listing {
  id: number;
  ids: Int32Array;
  urls: number;
  /** The query, and the stamp of the snapshot that it ran on. */
  source: string;
}

/** Sorts and filters in memory, where no column needs an index that the crawl would have to keep up. */
export class PageTable {
  private static readonly tables = new WeakMap<TableViews, PageTable>();
  private readonly listings = new LRUCache<number, Listing>({ maxSize: MAX_LISTINGS, sizeCalculation: weightOf });
  private latest: Snapshot | undefined;
  private readonly prepared = new WeakSet<Snapshot>();
  private readonly expiry = setTimeout(() => (this.latest = undefined), MAX_IDLE_MS).unref();

  /** One for each open crawl. */
  static of(views: TableViews): PageTable {
    let table = PageTable.tables.get(views);
    if (!table) PageTable.tables.set(views, (table = new PageTable(views)));
    return table;
  }

  private constructor(private readonly views: TableViews) {}

  async list(request: CheckedInput<'listPages'>): Promise<PageList> {
    const { offset, limit, positions, columns = PageColumn.options } = request;
    const snapshot = await this.snapshot({ mayLag: request.mayLag || request.listing !== undefined });
    const { id, ids, urls } = await this.listing(snapshot, request);
    const wanted = positions?.flatMap((at) => ids[at] ?? []) ?? [...ids.subarray(offset, offset + limit)];
    const rows = await this.rows(snapshot, wanted, ['url', ...columns]);
    if (request.prepare && urls <= MAX_PREPARED_URLS) this.prepare(snapshot, columns).catch(() => undefined);
    return { rows: [...rows.values()] as PageList['rows'], total: ids.length, urls, listing: id };
  }

  /** With `mayLag`, a large crawl that is running gets the one of a few seconds ago. */
  async snapshot({ mayLag }: { mayLag: boolean }): Promise<Snapshot> {
    this.expiry.refresh();
    if (mayLag && this.latest?.isRecent) return this.latest;
    const stamp = await this.views.tableStamp();
    if (this.latest?.stamp !== stamp) this.latest = new Snapshot(this.views, stamp);
    return this.latest;
  }

  /** The one that is named, or else that of the query. */
  async listing(snapshot: Snapshot, request: PageQuery & { listing?: number }): Promise<Listing> {
    const { text, filters, sort, descending, listing: named } = request;
    const source = JSON.stringify([text, filters, sort, descending, snapshot.stamp]);
    const known = this.listings.get(named ?? this.listings.find((each) => each.source === source)?.id ?? -1);
    if (known) return known;
    if (named !== undefined) throw new CrawldeckError('listing-lapsed');
    const ids = await runQuery(snapshot, request);
    const listing = { id: randomInt(2 ** 47), ids, urls: (await snapshot.ids()).length, source };
    this.listings.set(listing.id, listing);
    return listing;
  }

  /** By id, in the order given. A URL that has been erased is left out. */
  async rows(snapshot: Snapshot, ids: number[], columns: PageColumn[]): Promise<Map<number, Partial<PageRow>>> {
    const inlinks = columns.includes('inlinks') && ids.length > 0 ? await snapshot.keys('inlinks') : undefined;
    const stored = await this.views.tableRows(ids, [...new Set(columns.filter((column) => column !== 'inlinks'))]);
    const found = ids.filter((id) => stored.has(id));
    return new Map(
      found.map((id) => [id, { ...stored.get(id), ...(inlinks && { inlinks: Number(inlinks[id] ?? 0) }) }]),
    );
  }

  /** Reads and sorts the columns between other requests, so that the first click on one is as quick as the second. */
  private async prepare(snapshot: Snapshot, first: PageColumn[]): Promise<void> {
    if (this.prepared.has(snapshot)) return;
    this.prepared.add(snapshot);
    const steps = [
      ...SEARCHED_COLUMNS.map((column) => () => snapshot.keys(column)),
      ...[...first, ...PageColumn.options].map((column) => () => snapshot.sorted(column)),
    ];
    for (const step of steps) {
      await setImmediate();
      if (this.latest !== snapshot) return;
      await step();
    }
  }
}
