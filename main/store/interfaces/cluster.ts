import type { Joining, WorkerRow } from '../../../shared/cluster.ts';
import type { HostActivity, TimeLeft } from '../../../shared/progress.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import type { Notes } from '../../model/records.ts';
import type { Traffic } from '../../model/traffic.ts';
import type { Store } from './store.ts';

/** What a worker sends with each heartbeat. */
export interface WorkerReport extends Pick<WorkerRow, 'hostCount' | 'pagesPerSecond' | 'inFlight'> {
  /** Of its slowest host. */
  timeLeft?: TimeLeft | null;
  /** With only its largest rows. */
  traffic?: Traffic;
  /** Of the hosts that it is busy with. A long list is cut short. */
  activities: [host: string, activity: HostActivity][];
}

export interface LiveWorker extends Pick<WorkerRow, 'id' | 'name' | 'joinedAt'> {
  report: WorkerReport | null;
}

/** What every worker polls: the crawl's phase and the live workers. */
export interface ClusterState {
  /** Rises with every change of settings, rules or phase. A worker acknowledges it once it follows the change. */
  revision: number;
  notes: Notes;
  workers: { id: string; acknowledged: number }[];
}

/** A host with something to fetch or in flight. */
export interface BusyHost {
  host: string;
  /** The worker that has its lease. */
  owner: string | null;
}

export interface Lease {
  host: string;
  /** The host had an owner before, who may have sent it a request a moment ago. */
  inherited: boolean;
  /** What is left of a wait that the host asked for with Retry-After. */
  backoffMs: number;
}

export type Limits = Pick<CrawlSettings, 'maxDepth' | 'maxPages' | 'maxPagesPerHost'>;

export interface SessionSetup extends Required<Joining> {
  /** The id of this process's lost session. It expires at once, so that its hosts are free without the usual wait. */
  replaces: string | null;
  onStateChanged(): void;
  onLost(): void;
}

/** A worker's membership of a crawl. Once it is lost, nothing can be claimed or written through it again. */
export interface WorkerSession {
  readonly id: string;
  /** Claims only from this session's leased hosts. Committed `SUMMED_NOTES` are this worker's share of the sums. */
  readonly store: Store;
  /** Why the session was lost, or null. It expires here a little before it does on the server. */
  readonly lost: Error | null;
  /** Sent with the next heartbeat. */
  report: () => WorkerReport | null;
  limits: Limits;

  readState(): Promise<ClusterState>;
  acknowledge(revision: number): Promise<void>;
  /** Frees the hosts of workers whose heartbeat has stopped, and queues again what they were fetching. */
  evictExpiredWorkers(): Promise<void>;
  busyHosts(): Promise<BusyHost[]>;
  /** Leases as many of these hosts as are still free, up to `limit`. */
  acquire(hosts: string[], limit: number): Promise<Lease[]>;
  /** Hosts whose URLs may be claimed. One that is being handed over is taken out before it is released. */
  readonly claimable: Set<string>;
  /** Records waits that hosts have asked for, for their next owners. */
  saveBackoffs(waits: [host: string, ms: number][]): Promise<void>;
  release(hosts: string[]): Promise<void>;
  setIdle(idle: boolean): Promise<void>;
  /** Calls `end` if every worker is idle, nothing is left to fetch, and nobody is changing the rows or the settings. */
  endIfDone(end: () => Promise<void>): Promise<void>;
  /** Gives up all hosts. On a lost session it only closes the connections. */
  leave(): Promise<void>;
}
