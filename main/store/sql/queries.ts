import type { MaybePromise } from '../../model/maybe-promise.ts';

export type SqlValue = string | number | bigint | Uint8Array | null;

/**
 * What the views in this folder need of a database. Their SQL must run on SQLite and on PostgreSQL, which
 * postgres/dialect.ts teaches SQLite's placeholders and a few of its functions. Truth values come back as 1 and 0.
 */
export interface Queries {
  all<Row>(sql: string, ...values: SqlValue[]): MaybePromise<Row[]>;
  get<Row>(sql: string, ...values: SqlValue[]): MaybePromise<Row | undefined>;
}
