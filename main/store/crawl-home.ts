import type { SavedRule } from '../../shared/rules.ts';
import type { Access } from '../../shared/settings.ts';
import type { CrawlConfig } from '../model/crawl-config.ts';
import type { MaybePromise } from '../model/maybe-promise.ts';
import type { Library } from './library.ts';
import type { Store, StoreReader } from './store.ts';

/** Where a crawl lives: a folder, or a PostgreSQL database. */
export interface CrawlHome {
  /** The folder's full path, or the database's address less its password. */
  readonly id: string;
  /** What messages call the place where the settings and rules are kept. */
  readonly configName: string;

  /** Changes with the settings and rules. */
  configStamp(): MaybePromise<string>;
  /** Changes when the crawl is replaced by another. */
  storeStamp(): MaybePromise<string>;
  /** Also the check that a crawl is here. */
  readConfig(): MaybePromise<CrawlConfig>;
  writeConfig(config: CrawlConfig): MaybePromise<void>;
  readAccess(): MaybePromise<Access>;
  writeAccess(access: Access): MaybePromise<void>;
  /** The blacklist for all crawls, as far as it holds for this one. */
  readSharedRules(library: Library): MaybePromise<SavedRule[]>;

  /** Keeps other processes from changing the same thing meanwhile. */
  exclusively<Result>(what: 'settings' | 'rows', work: () => Promise<Result>): Promise<Result>;
  /** Resolves once every other process that is crawling goes by what has been written here. */
  inForce(): MaybePromise<void>;

  openReader(): MaybePromise<StoreReader>;
  openStore(options?: { create?: boolean }): MaybePromise<Store>;
  /** Names the cause where it lies in the home. Other errors pass unchanged. */
  explain(error: unknown): unknown;
}
