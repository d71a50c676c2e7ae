/** What SQLite answers at once and PostgreSQL later. Awaiting it serves both. */
export type Eventually<Value> = Value | Promise<Value>;
