import { withCapacity } from '../index/typed-arrays.ts';

/** Pages that count alike in the totals of a search. */
export interface PageGroup {
  host: string;
  language: string | null;
}

/**
 * The groups of pages that a search without filters has found that it may show. A common word matches nearly all pages,
 * and most are only counted: by their group that needs no look at the page itself.
 */
export class PageGroups {
  readonly all: PageGroup[] = [];
  private readonly numbers = new Map<string, Map<string | null, number>>();
  /** By slot, each group's number plus one. */
  private bySlot = new Int32Array(0);

  /** The place of the page's group in `all`, or -1. */
  numberOf(slot: number): number {
    return slot < this.bySlot.length ? (this.bySlot[slot] ?? 0) - 1 : -1;
  }

  put(slot: number, host: string, language: string | null): void {
    let ofHost = this.numbers.get(host);
    if (!ofHost) this.numbers.set(host, (ofHost = new Map()));
    let number = ofHost.get(language);
    if (!number) ofHost.set(language, (number = this.all.push({ host, language })));
    this.bySlot = withCapacity(this.bySlot, slot + 1);
    this.bySlot[slot] = number;
  }

  drop(slot: number): void {
    if (slot < this.bySlot.length) this.bySlot[slot] = 0;
  }
}
