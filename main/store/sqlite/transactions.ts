import type { Connection } from './connection.ts';
import { explainStoreError } from './open.ts';

const COMMIT_AFTER_MS = 250;

/**
 * Gathers writes into one transaction for a moment, since a commit costs far more than a page.
 * After a failure everything uncommitted is rolled back, and every later write fails too: what the
 * engine remembers would no longer match the file.
 */
export class Transactions {
  private timer: NodeJS.Timeout | null = null;
  private failure: unknown = null;
  private commits = 0;
  private deferred = false;

  constructor(
    private readonly db: Connection,
    private readonly file: string,
    private readonly beforeCommit: () => void,
  ) {}

  write<Result>(work: () => Result): Result {
    return this.guarded(() => {
      if (!this.timer) {
        this.db.exec('BEGIN IMMEDIATE');
        this.timer = setTimeout(() => this.commitQuietly(), COMMIT_AFTER_MS);
      }
      return work();
    });
  }

  commit(): void {
    this.guarded(() => {
      this.deferred = false;
      if (!this.timer) return;
      this.beforeCommit();
      this.db.exec('COMMIT');
      this.commits++;
      this.forgetTimer();
    });
  }

  /** Tells whether there has been a commit since. With `defer`, the next one waits until `commit` is called. */
  watchCommit(defer: boolean): () => boolean {
    const before = this.commits;
    this.deferred ||= defer;
    return () => this.commits > before;
  }

  get failed(): boolean {
    return this.failure !== null;
  }

  private commitQuietly(): void {
    try {
      if (!this.deferred) this.commit();
    } catch {
      // Kept in `failure`, which the next write throws.
    }
  }

  private guarded<Result>(work: () => Result): Result {
    if (this.failed) throw this.failure;
    try {
      return work();
    } catch (error) {
      this.failure = explainStoreError(error, this.file);
      this.forgetTimer();
      if (this.db.database.isTransaction) this.db.exec('ROLLBACK');
      throw this.failure;
    }
  }

  private forgetTimer(): void {
    if (this.timer) clearTimeout(this.timer);
    this.timer = null;
  }
}
