import type { Diagnostics } from '../../shared/progress.ts';
import type { SavedRule } from '../../shared/rules.ts';
import type { Access } from '../../shared/settings.ts';
import type { CrawlConfig } from '../model/crawl-config.ts';
import type { MaybePromise } from '../model/maybe-promise.ts';
import type { CookieStorage } from '../model/saved-cookies.ts';
import type { ReportCache } from '../report/storage.ts';
import type { Backup } from '../util/replace-file.ts';
import type { LiveWorker } from './interfaces/cluster.ts';
import type { Store, StoreReader } from './interfaces/store.ts';
import type { Library } from './library.ts';

export interface WriteLock {
  release(): void;
}

/** The loopback port on which a folder's writer takes the commands of other processes. */
export interface WriterAddress {
  port: number;
  token: string;
}

/** Where a crawl is kept: a folder, which has one writer at a time, or a PostgreSQL database, which has many. */
export interface CrawlLocation extends CookieStorage, ReportCache {
  /** The folder's full path, or the database's address without its password. */
  readonly id: string;
  /** The file or database that messages name as holding the settings and rules. */
  readonly configName: string;

  holdsCrawl(): MaybePromise<boolean>;
  /** Changes whenever the settings or rules do. */
  configStamp(): MaybePromise<string>;
  /** Changes when the crawl is replaced by another at the same location. */
  storeStamp(): MaybePromise<string>;
  /** Throws `no-crawl` if there is none. */
  readConfig(): MaybePromise<CrawlConfig>;
  writeConfig(config: CrawlConfig): MaybePromise<void>;
  readAccess(): MaybePromise<Access>;
  writeAccess(access: Access): MaybePromise<void>;
  /** Copies the settings, rules and credentials aside, where they are not kept with the rows. */
  backUpSetup?(): Backup;
  /** The blacklist for all crawls: the library's, or the crawl's own copy of it. */
  readSharedRules(library: Library): MaybePromise<SavedRule[]>;
  /** Repeats a change of the library's blacklist in the crawl's own copy, if it has one. */
  changeSharedRules(change: (rules: SavedRule[]) => SavedRule[]): Promise<void>;

  /** The right to write the crawl. Null while another process has it alone. */
  lock(): WriteLock | null;
  /** Whether some process has the sole right to write. */
  isLocked(): boolean;
  /** Null unless that process is crawling. */
  readWriterAddress(): WriterAddress | null;
  /** Keeps other writers from changing the same thing while `work` runs. */
  exclusively<Result>(what: 'settings' | 'rows', work: () => Promise<Result>): Promise<Result>;
  /** The live workers of a cluster, oldest first. */
  workers(): MaybePromise<LiveWorker[]>;
  /** Resolves once every worker follows the settings, rules and phase as they are saved now. */
  waitForWorkers(): MaybePromise<void>;

  openReader(): MaybePromise<StoreReader>;
  openStore(): MaybePromise<Store>;
  /** Turns an error of the disk or the database into a `CrawldeckError`. Other errors pass unchanged. */
  explain(error: unknown): unknown;
  diskUsage(): MaybePromise<Pick<Diagnostics, 'folderBytes' | 'freeDiskBytes'>>;
  /** Deletes the crawl, and nothing else that is there. */
  remove(): MaybePromise<void>;
}
