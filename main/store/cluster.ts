import type { Joining, WorkerRow } from '../../shared/cluster.ts';
import type { HostActivity } from '../../shared/progress.ts';
import type { CrawlSettings } from '../../shared/settings.ts';
import type { Notes } from '../model/records.ts';
import type { Store } from './store.ts';

/** What a worker says of itself with each heartbeat. */
export interface WorkerReport extends Pick<WorkerRow, 'hostCount' | 'pagesPerSecond' | 'inFlight'> {
  secondsLeft: number | null;
  /** Of the hosts that it is busy with, or of the first of them. */
  activities: [host: string, activity: HostActivity][];
}

export interface LiveWorker extends Pick<WorkerRow, 'id' | 'name' | 'joinedAt'> {
  report: WorkerReport | null;
}

/** What a worker must go by, and who else is there. */
export interface Orders {
  /** Rises with every change that must be acknowledged. */
  revision: number;
  notes: Notes;
  workers: { id: string; acknowledged: number }[];
}

/** A host with something to fetch or in flight. */
export interface Queue {
  host: string;
  /** The worker that has its lease. */
  owner: string | null;
}

export interface Lease {
  host: string;
  /** Another worker may have sent it a request a moment ago. */
  inherited: boolean;
  /** What is left of a wait that the host asked for. */
  restMs: number;
}

export type Limits = Pick<CrawlSettings, 'maxDepth' | 'maxPages' | 'maxPagesPerHost'>;

export interface SessionSetup extends Required<Joining> {
  /** The seat that this process had before, which need not be waited out. */
  replaces: string | null;
  onOrders(): void;
  onLost(): void;
}

/** A worker's place in a crawl. Once lost it is lost for good: nothing more is claimed or written through it. */
export interface WorkerSession {
  readonly id: string;
  /** Claims only from the hosts that this seat has leased. `notes.linksBack` is added to the other workers'. */
  readonly store: Store;
  /** Why, or null while the seat stands. It runs out here a little before it does on the server. */
  readonly lost: Error | null;
  /** Sent with the next heartbeat. */
  report: () => WorkerReport | null;
  limits: Limits;

  orders(): Promise<Orders>;
  acknowledge(revision: number): Promise<void>;
  /** Frees the hosts of workers that have fallen silent, and queues again what they were fetching. */
  reap(): Promise<void>;
  queues(): Promise<Queue[]>;
  /** As many of these as are still free, up to `limit`. */
  acquire(hosts: string[], limit: number): Promise<Lease[]>;
  /** Hosts whose URLs may be claimed. One that is being handed over is taken out before it is released. */
  readonly claimable: Set<string>;
  /** Records waits that hosts have asked for, for whoever has them next. */
  rest(waits: [host: string, ms: number][]): Promise<void>;
  release(hosts: string[]): Promise<void>;
  setIdle(idle: boolean): Promise<void>;
  /** Calls `end` if every worker is idle, nothing is left to fetch, and nobody is changing the rows or the settings. */
  endIfDone(end: () => Promise<void>): Promise<void>;
  /** Gives up all hosts. Of a lost seat it only closes the connections. */
  leave(): Promise<void>;
}
