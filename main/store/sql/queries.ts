import type { MaybePromise } from '../../model/maybe-promise.ts';

export type SqlValue = string | number | bigint | Uint8Array | null;
export type Statement = [sql: string, ...values: SqlValue[]];

/** The JSON functions, which the two engines spell differently. */
export interface Dialect {
  /** Builds an object from keys and values. */
  jsonObject: string;
  /** Aggregates rows into an array. */
  jsonArrayAgg: string;
}

/**
 * What the SQL in this folder needs of a database. It runs on SQLite and on PostgreSQL, so it keeps to these rules:
 * - Placeholders are `?` or `?1`, as in SQLite.
 * - An alias with capitals is quoted (`AS "fetchedAt"`), or PostgreSQL would return it in lower case.
 * - Of SQLite's functions it uses only those that postgres/schema.ts defines too: `iif`, `instr`, `json_each`, `->>`.
 * - Booleans come back as 1 and 0, and JSON as text.
 */
export interface Queries {
  readonly dialect: Dialect;
  all<Row>(sql: string, ...values: SqlValue[]): MaybePromise<Row[]>;
  get<Row>(sql: string, ...values: SqlValue[]): MaybePromise<Row | undefined>;
}
