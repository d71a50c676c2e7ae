import type { Address } from '../../url/address.ts';
import type { Clock } from '../../util/clock.ts';
import type { Policy } from '../admission/policy.ts';
import type { RequestDetails } from '../fetch/results.ts';
import type { FetchFailure, FetchResponse, PageCookies } from '../fetch/types.ts';
import type { RunPhase } from '../politeness/rate-limiter.ts';

/** What rendering needs from the crawl. */
export interface RenderSetup {
  run: {
    readonly policy: Policy;
    readonly phase: RunPhase;
    readonly clock: Clock;
    /** The run does not end before this task does. */
    track(task: Promise<unknown>): void;
  };
  cookies: PageCookies;
  /** One paced request, within robots.txt. Null where it may not be made, or was aborted. */
  request(address: Address, details: RequestDetails): Promise<FetchResponse | FetchFailure | null>;
  /** A page in the browser needs permits for its own requests, so it must not count in the backlog that stops them. */
  outsideBacklog<Result>(host: string, work: () => Promise<Result>): Promise<Result>;
}
