import type { HostActivity, Status } from '../../../shared/progress.ts';
import type { Access } from '../../../shared/settings.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import type { Traffic } from '../../model/traffic.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import type { QueryRunner } from '../queries/query-runner.ts';
import type { OpenCrawl, Readers } from '../queries/readers.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import type { Environment } from '../writing/environment.ts';
import type { Writers } from '../writing/writers.ts';
import type { Closable } from './engine-setup.ts';

/** What handlers and coordinators work with. */
export interface ServiceContext extends Environment {
  writers: Writers;
  readers: Readers;
  queries: QueryRunner;
}

export interface Creation {
  config: CrawlConfig;
  access: Access;
  /** The crawl that is there may be deleted. */
  replace: boolean;
  /** Whether to add the crawl to the library. */
  listed: boolean;
  demoSite?: Closable;
  /** Stores the crawl's pages in place of a run. If it throws, the crawl is removed. */
  fill?: (writer: CrawlWriter) => Promise<void>;
}

export interface LiveHosts {
  /** The most recent view of the hosts' counts that this process has. */
  views: StoreViews;
  activityOf(host: string): HostActivity | undefined;
  /** The recent requests of each engine that is at work. */
  traffic(): Traffic[];
}

/**
 * Starts, stops and watches the runs of one crawl. A folder's run is an engine in the process that has its lock, and is
 * told directly. A cluster's run is a phase in the database, which its workers follow. The handlers know neither.
 * A method that takes a writer is to be called while that writer is in use.
 */
export interface Coordinator {
  /** Stores a new crawl, and starts it. */
  create(creation: Creation): Promise<void>;
  /** Whether a run is going on or paused. */
  isUnderWay(writer: CrawlWriter): Promise<boolean>;
  /** Makes this process crawl. */
  start(writer: CrawlWriter): Promise<Status>;
  /** Applies changed rules to the rows, and ends a pause or else starts. */
  resume(writer: CrawlWriter): Promise<Status>;
  pause(writer: CrawlWriter): Promise<Status>;
  /** Stops the run in every process, with everything saved. */
  stop(): Promise<Status>;
  /** Has the parked hosts that pass the test tried again. */
  unpark(writer: CrawlWriter, which: (host: string) => boolean): Promise<void>;
  status(crawl: OpenCrawl): Promise<Status>;
  liveHosts(crawl: OpenCrawl): Promise<LiveHosts>;
}

/** The `status` command, which also asks another process if that one is crawling. */
export async function statusOf({ dispatch }: Environment, crawl: string): Promise<Status> {
  return (await dispatch('status', { crawl })) as Status;
}
