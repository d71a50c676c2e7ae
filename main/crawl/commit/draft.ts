import type { FeedRow } from '../../../shared/events.ts';
import type { Batch, Content, Discovery, UrlUpdate, VisitRecord } from '../../model/batch.ts';
import type { IndexedPage, KnownUrl, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import type { Admission } from '../admission/admit.ts';
import { PatternGrouping } from './pattern-grouping.ts';

/** What the engine is told while a batch is decided. */
export interface DecisionListener {
  decided(url: string, verdict: Omit<Verdict, 'state'> & Pick<FeedRow, 'state'>, status?: number | null): void;
  /** A URL of this host went back into the queue, so its request does not count against the budget. */
  requeued(host: string): void;
  /** A link led to a URL that had been fetched already. */
  linkedBack(): void;
  /** A root redirected, so URLs that were out of scope may be within it now. */
  scopeWidened(): void;
}

/** A page that the detectors take for a near copy of the page with the key `of`. */
export interface NearCopy {
  id: number;
  of: string;
  similarity: string;
  revisit: boolean;
  /** What is stored if its original turns out not to be in the index. */
  otherwise: { verdict: Verdict; entry: Content['entry'] };
}

/** A batch that is being decided, with what the store knew when it was begun. */
export class BatchDraft {
  readonly discoveries = new Map<string, Discovery>();
  readonly visits: VisitRecord[] = [];
  readonly updates: UrlUpdate[] = [];
  readonly nearCopies: NearCopy[] = [];
  readonly grouping = new PatternGrouping();

  constructor(
    readonly admission: Admission,
    readonly listener: DecisionListener,
    /** The stored URLs among those that the batch's pages lead to. */
    readonly known: ReadonlyMap<string, KnownUrl>,
    /** The indexed pages that the batch's pages might be copies of, or originals of. */
    readonly similarPages: IndexedPage[],
    /** Of each page that is fetched again, the held URLs that it linked to before. */
    readonly heldLinks: ReadonlyMap<number, ReadonlySet<number>>,
  ) {}

  /** The keys of those that the crawl has not met. */
  newAmong(addresses: Address[]): Set<string> {
    const keys = addresses.map(({ key }) => key);
    return new Set(keys.filter((key) => !this.known.has(key) && !this.discoveries.has(key)));
  }

  toBatch(): Batch {
    return { discoveries: [...this.discoveries.values()], visits: this.visits, updates: this.updates };
  }
}
