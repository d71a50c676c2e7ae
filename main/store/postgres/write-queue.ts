import type { Database, Sql } from './database.ts';

/** Limits a worker's store to the hosts that it has leased. A store without a fence may touch everything. */
export interface Fence {
  /** The worker's id. */
  readonly id: string;
  /** The epoch of the host's lease. Undefined if its URLs may not be claimed now. */
  epochOf(host: string): number | undefined;
  /** `maxPages` is for all workers together. */
  readonly limits: { maxPages: number | null };
  /** Throws unless the worker is live and has these URLs' leases. Nobody can then take them before the commit. */
  check(sql: Sql, urlIds: number[]): Promise<void>;
}

/** Runs one store's transactions one after another, in the order that they were asked for. */
export class WriteQueue {
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    readonly db: Database,
    readonly fence: Fence | null,
  ) {}

  /** `claimed` are URLs that must still be this worker's. With `exclusive`, all other writers wait meanwhile. */
  transaction<Result>(
    work: (sql: Sql) => Promise<Result>,
    { claimed = [], exclusive = false }: { claimed?: number[]; exclusive?: boolean } = {},
  ): Promise<Result> {
    const fenced = async (sql: Sql): Promise<Result> => {
      await this.fence?.check(sql, claimed);
      return work(sql);
    };
    const opening = `SELECT pg_advisory_xact_lock${exclusive ? '' : '_shared'}(${this.db.lockKey('writes')})`;
    const done = this.last.then(() => this.db.transaction(fenced, opening));
    this.last = done.catch(() => undefined);
    return done;
  }

  /** Resolves once all that was asked for so far has committed or failed. */
  async drained(): Promise<void> {
    await this.last;
  }
}
