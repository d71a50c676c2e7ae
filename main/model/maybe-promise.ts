/** SQLite answers synchronously and PostgreSQL with a promise. Awaiting the result works for both. */
export type MaybePromise<Value> = Value | Promise<Value>;
