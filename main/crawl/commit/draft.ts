import type { Batch, Discovery, UrlUpdate, VisitRecord } from '../../model/batch.ts';
import type { IndexedPage, KnownUrl } from '../../model/records.ts';
import { Grouping } from './grouping.ts';
import type { NearCopy } from './near-copies.ts';

/** A batch in the making, with what the store knew when it was begun. */
export class Draft {
  readonly discoveries = new Map<string, Discovery>();
  readonly visits: VisitRecord[] = [];
  readonly updates: UrlUpdate[] = [];
  readonly nearCopies: NearCopy[] = [];
  readonly grouping = new Grouping();

  constructor(
    readonly known: ReadonlyMap<string, KnownUrl>,
    /** The indexed pages that those of this batch might be copies of, or originals of. */
    readonly relatives: IndexedPage[],
  ) {}

  isNew(key: string): boolean {
    return !this.known.has(key) && !this.discoveries.has(key);
  }

  toBatch(): Batch {
    return { discoveries: [...this.discoveries.values()], visits: this.visits, updates: this.updates };
  }
}
