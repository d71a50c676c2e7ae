import type { HeaderList } from '../../../shared/urls.ts';
import { Signal, type Clock } from '../../util/clock.ts';
import { headerValue } from '../../util/headers.ts';
import type { FetchResult } from '../fetch/types.ts';
import { Semaphore } from './semaphore.ts';

const FIRST_REFUSAL_WAIT_MS = 1000;
const MAX_REFUSAL_WAIT_MS = 60_000;
const MAX_ERRORS_COUNTED = 5;

/** The wait that a Retry-After header asks for. A date is measured against the server's own clock, where it gives that. */
export function retryAfterMs(headers: HeaderList): number | null {
  const header = (name: string): string => headerValue(headers, name)?.trim() ?? '';
  const value = header('retry-after');
  if (/^\d+(\.\d+)?$/.test(value)) return Number(value) * 1000;
  const wait = Date.parse(value) - (Date.parse(header('date')) || Date.now());
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}

/** The requests in flight to a host and its recent answers, over all crawls of this process. */
export class HostPace {
  inFlight = 0;
  /** Requests that have a permit but are not on the wire yet. */
  sending = 0;
  sentAt = -Infinity;
  /** The end of the wait that a 429 or 503 asked for. */
  heldUntil = -Infinity;
  /** Rises with each error and falls with each good answer. */
  errors = 0;
  responseMs: number | null = null;
  readonly changed: Signal;
  private refusals = 0;

  constructor(private readonly clock: Clock) {
    this.changed = new Signal(clock);
  }

  record(result: FetchResult): void {
    if (result.kind === 'aborted') return;
    const failed = result.kind === 'failure' ? result.transient : result.status >= 500 || result.status === 429;
    this.errors = Math.max(0, Math.min(MAX_ERRORS_COUNTED, this.errors + (failed ? 1 : -1)));
    if (result.kind === 'failure') return;
    if (result.status === 429 || result.status === 503) this.holdOff(retryAfterMs(result.headers));
    else this.refusals = 0;
    // Errors come back quickly, and must not make the host look fast.
    const average = this.responseMs ?? result.responseMs;
    if (result.status < 400 || result.responseMs > average) this.responseMs = average * 0.7 + result.responseMs * 0.3;
  }

  /** Acts as if a request had just been sent, and the host had asked for this wait. */
  restart(retryAfterMs: number): void {
    this.sentAt = this.clock.now();
    if (retryAfterMs > 0) this.heldUntil = Math.max(this.heldUntil, this.sentAt + retryAfterMs);
  }

  private holdOff(askedMs: number | null): void {
    const now = this.clock.now();
    // Several requests in flight are refused together, and must double the wait only once.
    if (this.heldUntil <= now) this.refusals++;
    const ownGuess = Math.min(MAX_REFUSAL_WAIT_MS, FIRST_REFUSAL_WAIT_MS * 2 ** (this.refusals - 1));
    this.heldUntil = Math.max(this.heldUntil, now + (askedMs || ownGuess));
  }
}

/** Shared by the crawls of one process, so that two of them on one host are no heavier than one. */
export class Politeness {
  private readonly hosts = new Map<string, HostPace>();
  private readonly addresses = new Map<string, Semaphore>();

  constructor(readonly clock: Clock) {}

  host(name: string): HostPace {
    let pace = this.hosts.get(name);
    if (!pace) this.hosts.set(name, (pace = new HostPace(this.clock)));
    return pace;
  }

  address(address: string): Semaphore {
    let semaphore = this.addresses.get(address);
    if (!semaphore) this.addresses.set(address, (semaphore = new Semaphore()));
    return semaphore;
  }
}
