import { SavedSearch } from './saved-searches.ts';
import { z } from 'zod';
import { Facts } from './codes/phrases.ts';
import { ImportProgress } from './import.ts';
import { Problem } from './problem.ts';
import { HostRow, Status } from './progress.ts';
import { Detection } from './rules.ts';
import { UrlRow } from './urls.ts';

export const MAX_FEED_ROWS_PER_EVENT = 50;
export const MAX_HOSTS_PER_EVENT = 20;

export const FeedRow = UrlRow.pick({ url: true, state: true, reason: true, evidence: true, status: true });
export type FeedRow = z.infer<typeof FeedRow>;

const crawl = z.string();

export const ServiceEvent = z.discriminatedUnion('type', [
  /** At most ten a second for each crawl, and after every change of phase. `feed` is oldest first. */
  z.object({ type: z.literal('progress'), crawl, status: Status, feed: z.array(FeedRow), hosts: z.array(HostRow) }),
  /** Sent once for each new trap. */
  z.object({ type: z.literal('trap'), crawl, detection: Detection }),
  z.object({ type: z.literal('parked'), crawl, host: z.string(), reason: z.string(), evidence: Facts }),
  /** Running, but nothing has been fetched for this long. */
  z.object({ type: z.literal('stalled'), crawl, seconds: z.number() }),
  /** The engine has ended and everything is saved. */
  z.object({ type: z.literal('ended'), crawl, status: Status }),
  /** Rules, settings or stored pages changed by a command: lists and search results are stale. */
  z.object({ type: z.literal('changed'), crawl }),
  /** The index of an earlier release is being rebuilt, and the crawl's commands wait for it. The first has `done: 0`. */
  z.object({ type: z.literal('reindexing'), crawl, done: z.number(), total: z.number(), finished: z.boolean() }),
  z.object({ type: z.literal('importing'), job: z.string(), ...ImportProgress.shape }),
  /** Saved searches have new matches. */
  z.object({ type: z.literal('matches'), crawl, searches: z.array(SavedSearch) }),
  /** listCrawls is stale. */
  z.object({ type: z.literal('library') }),
  z.object({ type: z.literal('problem'), problem: Problem }),
]);
export type ServiceEvent = z.infer<typeof ServiceEvent>;
export type ReindexProgress = Extract<ServiceEvent, { type: 'reindexing' }>;
