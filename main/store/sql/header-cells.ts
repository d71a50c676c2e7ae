// The columns of the table of pages that come from response headers.
import type { Cell, ColumnCells } from '../../table/storage.ts';
import { headerValue } from '../../util/headers.ts';
import { AMONG } from './fragments.ts';
import type { Queries } from './queries.ts';
import { readHeaders, type StoredHeaders } from './stored-headers.ts';

const FETCHES_AT_ONCE = 5000;
/** Stands before the id of a fetch whose headers are deflated. JSON has no raw tab, so no value can begin with one. */
const PACKED = '\t';

const HEADER_COLUMNS = {
  contentType: {
    header: 'content-type',
    read: (value: string) => /^\s*([\w.+-]+\/[\w.+-]+)/.exec(value)?.[1]?.toLowerCase() ?? null,
  },
  bytes: { header: 'content-length', read: (value: string) => Number(/^\d{1,15}\b/.exec(value)?.[0] ?? 0) },
};
type HeaderColumn = keyof typeof HEADER_COLUMNS;

export const isHeaderColumn = (column: string): column is HeaderColumn => Object.hasOwn(HEADER_COLUMNS, column);

/** The start of a header's value in the fetch `f`. Cutting it from the JSON is many times quicker than parsing that. */
export function headerSql(name: string): string {
  const opening = `["${name}","`;
  const start = `nullif(instr(lower(f.response_headers), '${opening}'), 0) + ${opening.length}`;
  return `CASE WHEN substr(f.response_headers, 1, 1) = '[' THEN substr(f.response_headers, ${start}, 100)
    ELSE '${PACKED}' || f.id END`;
}

/** Makes cells of what `headerSql` gave. */
export async function headerCells(db: Queries, column: HeaderColumn, given: ColumnCells): Promise<ColumnCells> {
  const { header, read } = HEADER_COLUMNS[column];
  const packed = given.filter((cell) => typeof cell === 'string' && cell.startsWith(PACKED)).map(Number);
  const values = new Map<Cell, string>();
  for (let at = 0; at < packed.length; at += FETCHES_AT_ONCE) {
    const rows = await db.all<{ id: number; headers: StoredHeaders }>(
      `SELECT id, response_headers AS headers FROM fetches WHERE id ${AMONG}`,
      JSON.stringify(packed.slice(at, at + FETCHES_AT_ONCE)),
    );
    for (const { id, headers } of rows) values.set(PACKED + id, headerValue(readHeaders(headers), header) ?? '');
  }
  return given.map((cell) => (typeof cell === 'string' ? read(values.get(cell) ?? cell) : cell));
}
