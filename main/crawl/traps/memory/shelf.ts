/** Records of plain data by hash. Past its limit it drops the one that has gone unedited longest. */
export class Shelf<Item> {
  // Made on first use: most hosts never need most shelves.
  private items: Map<number, Item> | undefined;
  private edited: Set<number> | undefined;

  constructor(private readonly limit: number) {}

  get size(): number {
    return this.items?.size ?? 0;
  }

  /** For reading only: a change would not be saved. */
  get(id: number): Item | undefined {
    return this.items?.get(id);
  }

  /** Oldest first. */
  entries(): [number, Item][] {
    return [...(this.items ?? [])];
  }

  /** The record, to be changed now. */
  edit(id: number, create: () => Item): Item {
    const item = this.items?.get(id) ?? create();
    if (!this.edited?.has(id) || !this.items?.has(id)) this.restore([[id, item]]);
    (this.edited ??= new Set()).add(id);
    return item;
  }

  /** Everything, or what was edited since the last call. */
  take(everything: boolean): [number, Item][] {
    const edited = [...(this.edited ?? [])];
    this.edited = undefined;
    if (everything) return this.entries();
    return edited.flatMap((id) => {
      const item = this.get(id);
      return item === undefined ? [] : [[id, item] as [number, Item]];
    });
  }

  restore(entries: [number, Item][]): void {
    for (const [id, item] of entries) {
      const items = (this.items ??= new Map());
      items.delete(id);
      items.set(id, item);
      if (items.size <= this.limit) continue;
      // A batch at a time, since finding the oldest walks over all that were deleted before it.
      for (const oldest of items.keys()) if (items.delete(oldest) && items.size <= this.limit * 0.9) break;
    }
  }
}
