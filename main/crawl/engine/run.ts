import type { CrawlSettings } from '../../../shared/settings.ts';
import type { Clock } from '../../util/clock.ts';
import type { Policy } from '../admission/policy.ts';
import type { RunPhase } from '../politeness/rate-limiter.ts';

/** What changes while a crawl runs, for the engine's parts to read. Only the engine changes it. */
export interface RunStatus {
  readonly phase: RunPhase;
  readonly policy: Policy;
  readonly settings: CrawlSettings;
  readonly clock: Clock;
  /** The run does not end before this task does, and fails if it fails. */
  track(task: Promise<unknown>): void;
}

/** One engine's part in a crawl that a cluster works on. Its store gives it URLs of its own hosts only. */
export interface HostAssignment {
  /** False once others may have taken its hosts: no request may start any more. */
  readonly valid: boolean;
  holds(host: string): boolean;
  /** The settings, with this engine's share of the limits on the whole crawl's rate. */
  ownLimits(settings: CrawlSettings): CrawlSettings;
}
