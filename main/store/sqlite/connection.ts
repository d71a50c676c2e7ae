import { DatabaseSync } from '@photostructure/sqlite';
import type { Dialect, Queries, SqlValue } from '../sql/queries.ts';

type Database = InstanceType<typeof DatabaseSync>;
type Statement = ReturnType<Database['prepare']>;

/**
 * SQLite plans for the value of a bare `LIMIT ?`, and so would compile the statement again for every run. `+ 0` hides
 * the value from the planner. String literals are matched only to be passed over.
 */
const withOpaqueLimits = (sql: string): string =>
  sql.replace(/'[^']*'|\bLIMIT \?\d*/g, (match) => (match.startsWith("'") ? match : `${match} + 0`));

const SQLITE: Dialect = {
  jsonObject: 'json_object',
  jsonArrayAgg: 'json_group_array',
};

/** One SQLite connection, which prepares each statement once. */
export class Connection implements Queries {
  readonly dialect = SQLITE;
  readonly database: Database;
  private readonly statements = new Map<string, Statement>();

  constructor(file: string | URL, options: { readOnly?: boolean; timeout?: number } = {}) {
    this.database = new DatabaseSync(file, { timeout: 5000, ...options });
  }

  exec(sql: string): void {
    this.database.exec(sql);
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.prepared(sql).run(...values).changes);
  }

  /** Returns the new row's id. */
  insert(sql: string, ...values: SqlValue[]): number {
    return Number(this.prepared(sql).run(...values).lastInsertRowid);
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.prepared(sql).all(...values) as Row[];
  }

  /** Runs the statement to its end, so that it keeps no snapshot open: use it for at most one row. */
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  close(): void {
    this.statements.clear();
    this.database.close();
  }

  private prepared(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.database.prepare(withOpaqueLimits(sql))));
    return statement;
  }
}
