/** What SQLite answers at once and PostgreSQL later. Awaiting it serves both. */
export type MaybePromise<Value> = Value | Promise<Value>;
