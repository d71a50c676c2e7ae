import { expect, test } from 'vitest';
import { PageTable } from '../../main/table/page-table.ts';
import type { ColumnCells, TableViews } from '../../main/table/storage.ts';
import { PageQuery } from '../../shared/pages.ts';

/** Stands for a crawl that is running, and too large to make in a test. */
function tableOf(urls: number, tableColumn: TableViews['tableColumn'] = async () => []) {
  let stamp = 0;
  return PageTable.of({
    tableStamp: async () => `${stamp++}`,
    tableIds: async () => new Int32Array(urls),
    withoutSummary: async () => [],
    tableColumn,
    tableRows: async () => new Map(),
  });
}

test('a column that is slow to read is not begun again while the crawl moves on', async () => {
  const reads: ((cells: ColumnCells) => void)[] = [];
  const table = tableOf(1, () => new Promise((resolve) => reads.push(resolve)));
  const first = await table.snapshot({ mayLag: true });
  const counting = first.keys('inlinks');
  await expect.poll(() => reads.length).toBe(1);

  expect(await table.snapshot({ mayLag: true })).toBe(first);
  expect(await table.snapshot({ mayLag: false })).not.toBe(first);
  reads[0]!([7]);
  expect(await counting).toEqual([7]);
});

test.for([
  [1000, 6],
  [10_000_000, 4],
] as const)('of six listings of %i rows, the latest %i are kept', async ([urls, kept]) => {
  const table = tableOf(urls);
  const [snapshot, query] = [await table.snapshot({ mayLag: false }), PageQuery.parse({})];
  const made = [];
  for (let n = 0; n < 6; n++) made.push((await table.listing(await table.snapshot({ mayLag: false }), query)).id);

  const found = await Promise.allSettled(made.map((listing) => table.listing(snapshot, { ...query, listing })));
  expect(found.map(({ status }) => status === 'fulfilled')).toEqual(made.map((_, at) => at >= 6 - kept));
});
