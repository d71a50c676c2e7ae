import type { Database, Sql } from './database.ts';

/** What limits a worker's store to its own hosts. A store without one may touch everything. */
export interface Tenure {
  /** The worker's. */
  readonly id: string;
  /** Of a host whose URLs may be claimed now. */
  epochOf(host: string): number | undefined;
  /** `maxPages` is for all workers together. */
  readonly limits: { maxPages: number | null };
  /** Throws unless the worker is still there, with the leases of these URLs' hosts. Nobody can take them before the commit. */
  check(sql: Sql, urlIds: number[]): Promise<void>;
}

/** One store's transactions, in the order that they were asked for. */
export class Writes {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    readonly db: Database,
    readonly tenure: Tenure | null,
  ) {}

  /** `claimed` are URLs that must still be this worker's. With `alone`, all other writers wait meanwhile. */
  atomically<Result>(
    work: (sql: Sql) => Promise<Result>,
    { claimed = [], alone = false }: { claimed?: number[]; alone?: boolean } = {},
  ): Promise<Result> {
    const fenced = async (sql: Sql): Promise<Result> => {
      await this.tenure?.check(sql, claimed);
      return work(sql);
    };
    const opening = `SELECT pg_advisory_xact_lock${alone ? '' : '_shared'}(${this.db.lockKey('writes')})`;
    const done = this.last.then(() => this.db.transaction(fenced, opening));
    this.last = done.catch(() => undefined);
    return done;
  }

  /** Resolves once all that was asked for so far has committed or failed. */
  async drained(): Promise<void> {
    await this.last;
  }
}
