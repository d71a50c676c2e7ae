export interface Paged<Row> {
  rows: Row[];
  /** The cursor of the following page, or null after the last. */
  next: number | null;
}

export interface PartialPage<Row> extends Paged<Row> {
  /** False if the deadline came before the page was full. `next` continues from where the search stopped. */
  complete?: false;
}

export interface Slice {
  offset: number;
  limit: number;
}

/** Every row of a paged view, with one page in memory at a time. */
export async function* rowsOf<Row>(read: (after: number) => Promise<Paged<Row>>): AsyncGenerator<Row> {
  for (let after: number | null = 0; after !== null;) {
    const { rows, next } = await read(after);
    yield* rows;
    after = next;
  }
}
