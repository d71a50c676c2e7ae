import type { CrawlLocation } from '../../store/crawl-location.ts';
import type { Store } from '../../store/interfaces/store.ts';
import type { Backup } from '../../util/replace-file.ts';

/**
 * Ties a folder's crawl.json and access.json to the transaction that updates the rows after them. If that is rolled
 * back, as on a full disk, the files are put back too. A database needs none: there, repeating a command finishes it.
 */
export class EditRollback {
  private pending: { backup: Backup; isCommitted(): boolean } | null = null;

  /** The files have changed, and no row has been committed since. */
  get isPending(): boolean {
    return this.pending?.isCommitted() === false;
  }

  /** Runs `write`, which changes the files. With `defer`, no row is committed before the store's next flush. */
  async around(location: CrawlLocation, store: Store, defer: boolean, write: () => Promise<void>): Promise<void> {
    if (!location.backUpSetup || !store.watchCommit || this.isPending) return write();
    this.discard();
    this.pending = { backup: location.backUpSetup(), isCommitted: store.watchCommit(defer) };
    await write().catch((error: unknown) => {
      this.restore();
      throw error;
    });
  }

  /** Puts the files back, unless rows that follow them have been committed. Returns whether it did. */
  restore(): boolean {
    const backup = this.isPending ? this.pending?.backup : undefined;
    backup?.restore();
    this.discard();
    return backup !== undefined;
  }

  discard(): void {
    this.pending?.backup.discard();
    this.pending = null;
  }
}
