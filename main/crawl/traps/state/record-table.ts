/** A full table drops a batch at a time, since finding the oldest record walks over all that were deleted before it. */
const KEPT_SHARE = 0.9;

/** Records of plain JSON data, by hash. Past its limit it drops those that have gone unedited longest. */
export class RecordTable<Item> {
  // Made on first use: most hosts never need most tables.
  private items: Map<number, Item> | undefined;
  private edited: Set<number> | undefined;

  constructor(private readonly maxRecords: number) {}

  get size(): number {
    return this.items?.size ?? 0;
  }

  /** For reading only: a change would not be saved. */
  get(id: number): Item | undefined {
    return this.items?.get(id);
  }

  /** Oldest first. For reading only. */
  entries(): [number, Item][] {
    return [...(this.items ?? [])];
  }

  /** The record, to be changed now. If there is none, `initial` becomes it. */
  edit(id: number, initial: Item): Item {
    const item = this.items?.get(id) ?? initial;
    if (!this.edited?.has(id) || !this.items?.has(id)) this.put(id, item);
    (this.edited ??= new Set()).add(id);
    return item;
  }

  /** Everything, or what was edited since the last call. */
  take(everything: boolean): [number, Item | undefined][] {
    const edited = [...(this.edited ?? [])].filter((id) => this.items?.has(id));
    this.edited = undefined;
    return everything ? this.entries() : edited.map((id) => [id, this.get(id)]);
  }

  /** Makes it the newest record, without marking it to be saved. */
  put(id: number, item: Item): void {
    const items = (this.items ??= new Map());
    items.delete(id);
    items.set(id, item);
    if (items.size <= this.maxRecords) return;
    for (const oldest of items.keys()) if (items.delete(oldest) && items.size <= this.maxRecords * KEPT_SHARE) break;
  }
}
