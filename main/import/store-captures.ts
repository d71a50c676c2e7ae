// The second pass: commits the catalog's captures visit by visit, each after a page that leads to it if there is one.
import type { ImportProgress } from '../../shared/import.ts';
import type { ScratchTable } from '../model/scratch.ts';
import type { Address } from '../url/address.ts';
import { isRobotsFile, type Capture } from './capture.ts';
import type { Catalog, Order } from './catalog.ts';
import { Loader } from './loader.ts';
import type { OutcomeSetup } from './outcomes.ts';
import type { ImportPlan } from './plan.ts';
import { unescaped } from './spellings.ts';

const CAPTURES_PER_BATCH = 32;

type Entry = [Order, Capture];

/** Takes entries off the front of a table. */
function takeFrom<Value>(table: ScratchTable<Value>, count: number): [string, Value][] {
  const taken: [string, Value][] = [];
  for (const entry of table.entries('', count)) if (taken.push(entry) === count) break;
  for (const [key] of taken) table.delete(key);
  return taken;
}

export class CaptureStorer {
  readonly loader: Loader;
  /** The captures of this visit whose URL no page has led to yet, by order and again by unescaped key and order. */
  private readonly unlinked: ScratchTable<0>;
  private readonly unlinkedByKey: ScratchTable<Order>;
  private unlinkedCount = 0;
  /** Those of them that a page has led to since, by order. */
  private readonly reached: ScratchTable<0>;
  private done = 0;

  constructor(
    private readonly setup: Omit<OutcomeSetup, 'write'>,
    private readonly catalog: Catalog,
    private readonly onProgress: (progress: ImportProgress) => void,
  ) {
    this.unlinked = catalog.scratch.table();
    this.unlinkedByKey = catalog.scratch.table();
    this.reached = catalog.scratch.table();
    this.loader = new Loader(setup, catalog, (key) => this.reach(key));
  }

  async storeAll({ recrawls }: ImportPlan): Promise<void> {
    this.setup.files.limit.beginPass();
    const batch: Entry[] = [];
    let begun = 0;
    const beginRecrawlsUpTo = async (order: Order): Promise<void> => {
      for (let next; (next = recrawls[begun]) && next.from <= order;) {
        await this.offer(batch.splice(0));
        await this.storeUnlinked();
        await this.loader.beginRecrawl(++begun, next.startedAt);
      }
    };
    for (const [order, record] of this.catalog.inOrder()) {
      await beginRecrawlsUpTo(order);
      await this.setup.files.pause();
      // It is a rule for crawlers and no page, and a recrawl reads today's.
      const capture = isRobotsFile(record) ? null : this.catalog.resolve(record);
      if (capture === undefined) this.catalog.lose({ cause: 'no-original', ...record.place, url: record.url.href });
      if (!capture) this.done++;
      else if (batch.push([order, capture]) === CAPTURES_PER_BATCH) await this.offer(batch.splice(0));
    }
    await this.offer(batch);
    await this.storeUnlinked();
  }

  private async offer(entries: Entry[]): Promise<void> {
    const linked = await this.asLinked(entries.map(([, capture]) => capture));
    for (const [order, { url }] of entries.filter((_, index) => !linked[index])) {
      this.unlinked.set(order, 0);
      this.unlinkedByKey.set(`${unescaped(url).key} ${order}`, order);
      this.unlinkedCount++;
    }
    await this.commit(linked);
    await this.storeReached();
  }

  /** Each capture under the address by which the crawl knows it, or undefined if nothing has led to it. */
  private async asLinked(captures: Capture[]): Promise<(Capture | undefined)[]> {
    const spellingsOf = ({ url }: Capture): Address[] => [url, unescaped(url)];
    const keys = new Set(captures.flatMap(spellingsOf).map(({ key }) => key));
    const known = await this.setup.store.lookups.known([...keys]);
    return captures.map((capture) => {
      const url = spellingsOf(capture).find(({ key }) => known.has(key));
      return url && { ...capture, url };
    });
  }

  private reach(key: string): void {
    if (this.unlinkedCount === 0) return;
    const plain = unescaped({ key, href: key }).key;
    for (const [entry, order] of this.unlinkedByKey.entries(`${plain} `)) {
      if (key !== plain && key !== this.catalog.get(order)?.url.key) continue;
      this.unlinkedByKey.delete(entry);
      this.unlinked.delete(order);
      this.unlinkedCount--;
      this.reached.set(order, 0);
    }
  }

  /** Returns how many. */
  private async storeReached(): Promise<number> {
    let count = 0;
    for (let taken; (taken = takeFrom(this.reached, CAPTURES_PER_BATCH)).length > 0; count += taken.length)
      await this.commit(await this.asLinked(this.capturesOf(taken)));
    return count;
  }

  /** One at a time while they lead to others, which then get their true depth. More at once while they do not. */
  private async storeUnlinked(): Promise<void> {
    for (let count = 1, taken; (taken = takeFrom(this.unlinked, count)).length > 0;) {
      await this.loader.addUnlinked(this.capturesOf(taken));
      count = (await this.storeReached()) > taken.length ? 1 : Math.min(2 * count, CAPTURES_PER_BATCH);
    }
  }

  private capturesOf(entries: [Order, unknown][]): Capture[] {
    return entries.flatMap(([order]) => {
      const record = this.catalog.get(order);
      return (record && this.catalog.resolve(record)) ?? [];
    });
  }

  private async commit(linked: (Capture | undefined)[]): Promise<void> {
    const captures = linked.filter((capture) => capture !== undefined);
    await this.setup.files.pause();
    await this.loader.commit(captures);
    this.onProgress({ stage: 'storing', done: (this.done += captures.length), total: this.catalog.size });
  }
}
