// All that the files hold, without the bodies: in order of time, and with each revisit's original at hand.
import { MAX_NAMED_LOSSES, type ImportLoss } from '../../shared/import.ts';
import type { HeaderList } from '../../shared/urls.ts';
import { sortable, type Scratch, type ScratchTable } from '../model/scratch.ts';
import { FRAMING_HEADERS, type ArchivedCrawl, type ArchivedVerdict } from '../model/warc-fields.ts';
import { isHtml, isSuccessful, type Capture } from './capture.ts';
import type { Extent } from './read/cursor.ts';

/** Sorts captures by time, and those of one instant as they stand in the files. */
export type Order = string;

export const orderAt = (time: number): Order => sortable(time);

const isFraming = ([name]: HeaderList[number]): boolean => FRAMING_HEADERS.includes(name);

export class Catalog {
  size = 0;
  lost = 0;
  readonly losses: ImportLoss[] = [];
  /** What our own exports among the files say of their crawls. */
  readonly crawls: ArchivedCrawl[] = [];
  /** By key. */
  readonly verdicts: ScratchTable<ArchivedVerdict>;
  /** The first page of each site in a WACZ's list of pages, by origin. */
  readonly listedPages = new Map<string, string>();
  private readonly captures: ScratchTable<Capture>;
  /** By key and order. */
  private readonly byUrl: ScratchTable<Order>;
  /** Those that hold a body, by their record's id and by their digest. */
  private readonly originals: ScratchTable<Order>;
  private readonly identities: ScratchTable<Order>;
  private readonly runEnds = new Map<number, number>();

  constructor(readonly scratch: Scratch) {
    this.verdicts = scratch.table();
    this.captures = scratch.table();
    this.byUrl = scratch.table();
    this.originals = scratch.table();
    this.identities = scratch.table();
  }

  /** `id` is that of its record. A capture that two files have is kept once. */
  add(capture: Capture, id: string | undefined): void {
    const { url, at, status, digest, revisit, payload, run } = capture;
    this.runEnds.set(run, Math.max(at, this.endOfRun(run)));
    const identity = [url.href, at, status, digest ?? id ?? this.size, !revisit].join(' ');
    let order = `${orderAt(at)} ${sortable(this.size)}`;
    if (this.identities.add(identity, order)) {
      this.size++;
      this.captures.set(order, capture);
      this.byUrl.set(`${url.key} ${order}`, order);
    } else order = this.identities.get(identity) ?? order;
    if (id !== undefined) this.originals.add(`id ${id}`, order);
    if (digest !== undefined && !revisit && payload.length > 0) this.originals.add(digest, order);
  }

  /** False unless the record with this id is a page. */
  addDom(id: string, dom: Extent): boolean {
    const order = this.originals.get(`id ${id}`);
    const capture = order === undefined ? undefined : this.captures.get(order);
    if (order === undefined || !capture || !(capture.isOwn || isHtml(capture))) return false;
    this.captures.set(order, { ...capture, dom });
    return true;
  }

  lose(loss: ImportLoss): void {
    if (this.lost++ < MAX_NAMED_LOSSES) this.losses.push(loss);
  }

  get(order: Order | undefined): Capture | undefined {
    return order === undefined ? undefined : this.captures.get(order);
  }

  /** The time of its last capture. */
  endOfRun(run: number): number {
    return this.runEnds.get(run) ?? 0;
  }

  inOrder(): Generator<[Order, Capture]> {
    return this.captures.entries();
  }

  *ordersOf(key: string): Generator<Order> {
    for (const [, order] of this.byUrl.entries(`${key} `)) yield order;
  }

  /** Gives a revisit the body that it stands for, and the head if it has none to use. Undefined if that is not here. */
  resolve(capture: Capture): Capture | undefined {
    const { revisit, status, headers } = capture;
    if (!revisit) return capture;
    const original = this.originalOf(capture);
    if (!original) {
      const needsNoBody = status >= 300 && status !== 304;
      return needsNoBody ? { ...capture, payload: { ...capture.payload, length: 0 } } : undefined;
    }
    const { payload, digest } = original;
    if (status === 0 || status === 304)
      return { ...capture, payload, digest, status: original.status, headers: original.headers };
    const framed = capture.isOwn
      ? headers
      : [...headers.filter((one) => !isFraming(one)), ...original.headers.filter(isFraming)];
    return { ...capture, payload, digest, headers: framed };
  }

  /** Tools name it by id, by digest, by URL and date, or not at all. A revisit may name another. */
  private originalOf({ url, at, digest, revisit = { isNotModified: false } }: Capture): Capture | undefined {
    const named = this.get(this.originals.get(`id ${revisit.id}`));
    if (named && !named.revisit) return named;
    const same = this.get(this.originals.get(digest ?? named?.digest ?? ''));
    // A digest may lead to another URL's record, whose head a 304 does not confirm.
    if (same && !revisit.isNotModified) return same;
    let earlier: Capture | undefined;
    for (const order of this.ordersOf(revisit.key ?? url.key)) {
      // Some give the date to the second only.
      if (order >= orderAt(revisit.at === undefined ? at + 1 : revisit.at + 1000)) break;
      const other = this.get(order);
      if (!other || (other.revisit && other.revisit.isNotModified)) continue;
      const isNamed = revisit.at !== undefined && other.at >= revisit.at - 1000;
      const mayBeSame = isNamed || revisit.isNotModified || digest === undefined || other.digest === undefined;
      if (other.revisit) earlier = this.get(this.originals.get(other.digest ?? '')) ?? earlier;
      else if (mayBeSame && (isNamed || isSuccessful(other))) earlier = other;
    }
    const fits =
      revisit.isNotModified || earlier?.digest === undefined || digest === undefined || revisit.at !== undefined;
    return (fits ? earlier : undefined) ?? same;
  }
}
