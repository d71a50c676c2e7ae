// `export urls`: every URL with every column, or the rows and columns that the table of pages shows.
import type { ExportOptions } from '../../shared/exports.ts';
import { columnKinds, PageColumn, PageExport, type PageRow } from '../../shared/pages.ts';
import { PageTable } from '../table/page-table.ts';
import { formatRows, type Row } from './formats.ts';
import type { Pieces } from './open-exports.ts';
import type { ExportViews } from './storage.ts';

const ROWS_PER_PIECE = 2000;

/** Programs rely on the order of these. The table's other columns follow them. */
const FIRST_COLUMNS = 'url,state,reason,status,depth,referrer,title,pattern,evidence,fetchedAt,change,revisit'.split(
  ',',
);
const ADDED_COLUMNS = PageColumn.options.filter((column) => !FIRST_COLUMNS.includes(column));
export const URL_COLUMNS = [...FIRST_COLUMNS, ...ADDED_COLUMNS];

const TIME_COLUMNS = PageColumn.options.filter((column) => columnKinds[column] === 'time');

function withIsoTimes(row: Partial<PageRow>): Row {
  const times = TIME_COLUMNS.map((column) => [column, row[column] ? new Date(row[column]).toISOString() : null]);
  return { ...row, ...(Object.fromEntries(times) as Row) };
}

/** A piece of the whole export. It needs no state but the last id, and so can go on in another process. */
export async function readUrls(views: ExportViews, after: number): Promise<{ rows: Row[]; next: number | null }> {
  const { rows, next } = await views.urls({}, after, ROWS_PER_PIECE);
  const table = PageTable.of(views);
  const ids = rows.map(({ id }) => id);
  const added = await table.rows(await table.snapshot({ mayLag: after > 0 }), ids, ADDED_COLUMNS);
  return { rows: rows.map((row) => withIsoTimes({ ...row, ...added.get(row.id) })), next };
}

export async function* shownUrls(views: ExportViews, { format, table: shown }: ExportOptions): Pieces {
  const { columns = PageColumn.options, positions, ...query } = shown ?? PageExport.parse({});
  const table = PageTable.of(views);
  const snapshot = await table.snapshot({ mayLag: false });
  const listed = (await table.listing(snapshot, query)).ids;
  const chosen = positions && new Set(positions);
  const ids = chosen ? listed.filter((_, position) => chosen.has(position)) : listed;
  yield formatRows(format, columns, [], true);
  for (let at = 0; at < ids.length; at += ROWS_PER_PIECE) {
    const rows = await table.rows(snapshot, [...ids.subarray(at, at + ROWS_PER_PIECE)], columns);
    yield formatRows(format, columns, [...rows.values()].map(withIsoTimes), false);
  }
}
