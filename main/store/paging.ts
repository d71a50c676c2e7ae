import type { Paged } from './store.ts';

/** Every row of a paged view, with one page in memory at a time. */
export async function* rowsOf<Row>(read: (after: number) => Promise<Paged<Row>>): AsyncGenerator<Row> {
  for (let after: number | null = 0; after !== null;) {
    const { rows, next } = await read(after);
    yield* rows;
    after = next;
  }
}
