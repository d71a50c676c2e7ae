// Sorts and filters a snapshot.
import { faultOf, readSpan, valuesOf, type Span } from '../../shared/page-filters.ts';
import { columnKinds, isTextual, type PageColumn, type PageFilter, type PageQuery } from '../../shared/pages.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { fold, foldAddress, type Snapshot } from './snapshot.ts';
import type { Cell, ColumnCells } from './storage.ts';

/** What the text of a query is looked for in. */
export const SEARCHED_COLUMNS = ['url', 'title', 'description', 'heading'] as const;

const foldFor = (column: PageColumn, text: string): string =>
  columnKinds[column] === 'address' ? foldAddress(text) : fold(text);

/** `*` stands for any text. Unlike a regular expression, this takes linear time whatever is typed. */
function containing(column: PageColumn, text: string): (key: Cell) => boolean {
  const parts = foldFor(column, text).split('*');
  return (key) => {
    if (typeof key !== 'string') return false;
    let from = 0;
    for (const part of parts) {
      const at = key.indexOf(part, from);
      if (at < 0) return false;
      from = at + part.length;
    }
    return true;
  };
}

function repeatedAmong(ids: Int32Array, keys: ColumnCells): (key: Cell) => boolean {
  const [seen, repeated] = [new Set<Cell>(), new Set<Cell>()];
  for (const id of ids) {
    const [key = null, before] = [keys[id], seen.size];
    if (key !== null && seen.add(key).size === before) repeated.add(key);
  }
  return (key) => repeated.has(key);
}

const COMPARISONS = {
  is: (key, [first, last]) => key >= first && key <= last,
  above: (key, [, last]) => key > last,
  atLeast: (key, [first]) => key >= first,
  below: (key, [first]) => key < first,
  atMost: (key, [, last]) => key <= last,
} satisfies Record<string, (key: number, span: Span) => boolean>;

function testOf(filter: PageFilter, ids: Int32Array, keys: ColumnCells): (key: Cell) => boolean {
  const { column, test } = filter;
  const values = valuesOf(filter);
  if (test === 'empty') return (key) => key === null;
  if (test === 'repeated') return repeatedAmong(ids, keys);
  if (test === 'contains') return containing(column, values[0] ?? '');
  if (isTextual(column)) {
    const wanted = new Set<Cell>(values.map((value) => foldFor(column, value)));
    return (key) => wanted.has(key);
  }
  const spans = values.map((value) => readSpan(column, value)).filter((span) => span !== undefined);
  return (key) => typeof key === 'number' && spans.some((span) => COMPARISONS[test](key, span));
}

async function inOrder(snapshot: Snapshot, { sort, descending }: PageQuery): Promise<Int32Array> {
  const { filled, empty } = sort ? await snapshot.sorted(sort) : { filled: await snapshot.ids(), empty: [] };
  const ids = new Int32Array(filled.length + empty.length);
  ids.set(descending ? filled.toReversed() : filled);
  ids.set(empty, filled.length);
  return ids;
}

/** The ids of the rows that the query finds, in its order. */
export async function runQuery(snapshot: Snapshot, query: PageQuery): Promise<Int32Array> {
  const detail = query.filters.map(faultOf).find(Boolean);
  if (detail) throw new CrawldeckError('bad-input', { field: 'filters', detail });
  let ids = await inOrder(snapshot, query);

  const text = query.text.trim();
  if (text !== '') {
    const finders: ((id: number) => boolean)[] = [];
    for (const column of SEARCHED_COLUMNS) {
      const [keys, contains] = [await snapshot.keys(column), containing(column, text)];
      finders.push((id) => contains(keys[id] ?? null));
    }
    ids = ids.filter((id) => finders.some((finds) => finds(id)));
  }
  // "Repeated" comes last, since it means among the rows that pass the rest: a page's copy does not repeat its title.
  for (const filter of query.filters.toSorted(
    (a, b) => Number(a.test === 'repeated') - Number(b.test === 'repeated'),
  )) {
    const keys = await snapshot.keys(filter.column);
    const passes = testOf(filter, ids, keys);
    ids = ids.filter((id) => passes(keys[id] ?? null) !== filter.not);
  }
  return ids;
}
