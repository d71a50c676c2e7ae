import { LRUCache } from 'lru-cache';

/** What the statements in ../sql use of SQLite's, in PostgreSQL's terms. They live in the crawl's own schema. */
export const SQLITE_FUNCTIONS = `
  CREATE FUNCTION iif(boolean, anycompatible, anycompatible) RETURNS anycompatible LANGUAGE sql IMMUTABLE
    AS 'SELECT CASE WHEN $1 THEN $2 ELSE $3 END';
  CREATE FUNCTION instr(text, text) RETURNS integer LANGUAGE sql IMMUTABLE AS 'SELECT strpos($1, $2)';
  CREATE FUNCTION json_each(text) RETURNS TABLE (value integer) LANGUAGE sql IMMUTABLE
    AS 'SELECT unnest(translate($1, ''[]'', ''{}'')::integer[])';
  -- PostgreSQL reads no JSON that has a NUL anywhere in it.
  CREATE FUNCTION json_field(text, text) RETURNS text LANGUAGE sql IMMUTABLE
    AS $$ SELECT regexp_replace($1, '\\\\u(0000|d[89a-f]..)', '\\\\ufffd', 'g')::json ->> $2 $$;
  CREATE OPERATOR ->> (LEFTARG = text, RIGHTARG = text, FUNCTION = json_field);
`;

const translations = new LRUCache<string, string>({ max: 1000 });

/** Numbers the placeholders as SQLite does, keeps the case of column names, and renames the JSON builders. */
export function translate(sql: string): string {
  let translated = translations.get(sql);
  if (translated !== undefined) return translated;
  let highest = 0;
  translated = sql
    .replace(/\?(\d*)/g, (_, given: string) => {
      const place = Number(given) || highest + 1;
      highest = Math.max(highest, place);
      return `$${place}`;
    })
    .replace(/\bAS ([a-z]+[A-Z]\w*)/g, 'AS "$1"')
    .replaceAll('json_group_array(', 'json_agg(')
    .replaceAll('json_object(', 'json_build_object(');
  translations.set(sql, translated);
  return translated;
}

/** Text in PostgreSQL cannot hold a NUL, and crawled text can. */
export function storable(value: unknown): unknown {
  if (typeof value === 'string') return value.replaceAll('\0', '\ufffd');
  return Array.isArray(value) ? value.map(storable) : value;
}

type ColumnType = 'integer' | 'bigint' | 'real' | 'float8' | 'boolean' | 'text' | 'bytea';

/** Rows for one statement: `sql` is a table `given` with these columns, and `values` fill its placeholders. */
export function given<Row>(
  rows: readonly Row[],
  columns: Record<string, [type: ColumnType, of: (row: Row) => unknown]>,
): { sql: string; values: unknown[][] } {
  const types = Object.values(columns).map(([type]) => `?::${type}[]`);
  return {
    sql: `unnest(${types.join(', ')}) AS given (${Object.keys(columns).join(', ')})`,
    values: Object.values(columns).map(([, of]) => rows.map((row) => of(row) ?? null)),
  };
}
