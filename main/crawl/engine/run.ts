import type { Detection } from '../../../shared/rules.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import type { Batch } from '../../model/batch.ts';
import type { Parking } from '../../model/records.ts';
import type { Clock } from '../../util/clock.ts';
import type { Policy } from '../admission/policy.ts';
import type { Fetcher } from '../fetch/types.ts';
import type { GateSurroundings, HostGate } from '../politeness/host-gate.ts';
import type { BodyReader } from '../read-result.ts';
import type { PageRenderer } from '../render/page-renderer.ts';
import type { CrawlStore } from '../storage.ts';
import type { Detectors, Probe } from '../traps/model/boundary.ts';
import type { Budget } from './budget.ts';
import type { Lobby } from './lobby.ts';
import type { Meters } from './meters.ts';
import type { NetworkWatch } from './network-watch.ts';
import type { Requests } from './requests.ts';
import type { RobotsCache } from './robots-cache.ts';

export interface EngineListeners {
  onDetection(detection: Detection, isNew: boolean): void;
  onParked(host: string, parking: Parking): void;
  /** No host can be reached, and the run waits for the network. */
  onOffline(): void;
  /** A root redirected, so URLs that were out of scope may be within it now. */
  onScopeWidened(): void;
}

/** One engine's part in a crawl that several work on. Its store gives it URLs of its own hosts only. */
export interface HostAssignment {
  /** False once others may have taken its hosts: no request may start any more. */
  readonly valid: boolean;
  holds(host: string): boolean;
  /** The settings, with this engine's part of the limits on the whole crawl's rate. */
  ownLimits(settings: CrawlSettings): CrawlSettings;
}

/** What the parts of a running engine share. */
export interface Run extends GateSurroundings {
  readonly store: CrawlStore;
  readonly share?: HostAssignment;
  readonly clock: Clock;
  /** Always the latest. */
  readonly policy: Policy;
  readonly settings: CrawlSettings;
  readonly fetcher: Fetcher;
  readonly reader: BodyReader;
  readonly detectors: Detectors;
  readonly requests: Requests;
  readonly network: NetworkWatch;
  readonly robots: RobotsCache;
  readonly renderer: PageRenderer;
  readonly budget: Budget;
  readonly lobby: Lobby;
  readonly meters: Meters;
  readonly listeners: EngineListeners;
  gate(host: string): HostGate;
  /** Stores a batch, and wakes the hosts that it gives work to. */
  write(batch: Batch): Promise<void>;
  probe(probe: Probe): void;
  /** The run does not end before this does, and fails if it fails. */
  track(task: Promise<unknown>): void;
}
