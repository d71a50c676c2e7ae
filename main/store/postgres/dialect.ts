import { LRUCache } from 'lru-cache';
import type { Dialect } from '../sql/queries.ts';

export const POSTGRES: Dialect = {
  jsonObject: 'json_build_object',
  jsonArrayAgg: 'json_agg',
};

/** A placeholder, or else a string, a quoted name or a comment, where a `?` is only text. */
const TOKEN = /\?(\d*)|'[^']*'|"[^"]*"|--.*/g;
const numbered = new LRUCache<string, string>({ max: 1000 });

/**
 * Writes SQLite's placeholders as PostgreSQL's: `?3` is `$3`, and a bare `?` is one more than the highest so far.
 * Nothing else in a statement is translated. They are not written as `$3` in the first place because statements are put
 * together from fragments, and a fragment cannot know how many placeholders come before it.
 */
export function numberPlaceholders(sql: string): string {
  let result = numbered.get(sql);
  if (result !== undefined) return result;
  let highest = 0;
  result = sql.replace(TOKEN, (token, digits: string | undefined) => {
    if (digits === undefined) return token;
    const position = Number(digits) || highest + 1;
    highest = Math.max(highest, position);
    return `$${position}`;
  });
  numbered.set(sql, result);
  return result;
}

/** Text in PostgreSQL cannot hold a NUL, and crawled text can. */
export function withoutNul(value: unknown): unknown {
  if (typeof value === 'string') return value.replaceAll('\0', '\ufffd');
  return Array.isArray(value) ? value.map(withoutNul) : value;
}

type ColumnType = 'integer' | 'bigint' | 'real' | 'float8' | 'boolean' | 'text' | 'bytea';
export type Columns<Row> = Record<string, [type: ColumnType, of: (row: Row) => unknown]>;

/**
 * Sends many rows in one statement, as an array for each column. `sql` is a table called `given`, for a FROM clause,
 * and `values` fill its placeholders.
 */
export function asTable<Row>(rows: readonly Row[], columns: Columns<Row>): { sql: string; values: unknown[][] } {
  const types = Object.values(columns).map(([type]) => `?::${type}[]`);
  return {
    sql: `unnest(${types.join(', ')}) AS given (${Object.keys(columns).join(', ')})`,
    values: Object.values(columns).map(([, of]) => rows.map((row) => of(row) ?? null)),
  };
}
