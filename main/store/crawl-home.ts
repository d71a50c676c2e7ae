import type { SavedRule } from '../../shared/rules.ts';
import type { Access } from '../../shared/settings.ts';
import type { CrawlConfig } from './crawl-config.ts';
import type { Eventually } from './eventually.ts';
import type { Library } from './library.ts';
import type { Store, StoreReader } from './store.ts';

/** Where a crawl lives: a folder, or a PostgreSQL database. */
export interface CrawlHome {
  /** The folder's full path, or the database's address less its password. */
  readonly id: string;
  /** What messages call the place where the settings and rules are kept. */
  readonly configName: string;

  /** Changes with the settings and rules. */
  configStamp(): Eventually<string>;
  /** Changes when the crawl is replaced by another. */
  storeStamp(): Eventually<string>;
  /** Also the check that a crawl is here. */
  readConfig(): Eventually<CrawlConfig>;
  writeConfig(config: CrawlConfig): Eventually<void>;
  readAccess(): Eventually<Access>;
  writeAccess(access: Access): Eventually<void>;
  /** The blacklist for all crawls, as far as it holds for this one. */
  readSharedRules(library: Library): Eventually<SavedRule[]>;

  /** Keeps other processes from changing the same thing meanwhile. */
  exclusively<Result>(what: 'settings' | 'rows', work: () => Promise<Result>): Promise<Result>;
  /** Resolves once every other process that is crawling goes by what has been written here. */
  inForce(): Eventually<void>;

  openReader(): Eventually<StoreReader>;
  openStore(options?: { create?: boolean }): Eventually<Store>;
  /** Names the cause where it lies in the home. Other errors pass unchanged. */
  explain(error: unknown): unknown;
}
