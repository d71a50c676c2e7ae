import type { Batch } from '../../model/batch.ts';
import type { Notes } from '../../model/records.ts';
import type { FetchResult } from '../fetch/types.ts';
import { retryAfterMs, type Politeness } from '../politeness/host-pace.ts';
import { MAX_WAIT_MS } from '../politeness/rate-limiter.ts';

/** The wait that a 429 or 503 asks for with Retry-After, if it does. */
export function askedWaitMs(result: FetchResult): number | null {
  const isRefusal = result.kind === 'response' && (result.status === 429 || result.status === 503);
  return isRefusal ? retryAfterMs(result.headers) : null;
}

/**
 * Stores the waits that hosts have asked for, so that a restart does not cut them short. A cluster has them in its
 * leases, and a wait of more than `MAX_WAIT_MS` is stored as the host's parking.
 */
export class RetryAfters {
  private readonly until: Map<string, number>;

  constructor(saved: Notes['retryAfters'], politeness: Politeness) {
    this.until = new Map(saved);
    for (const [host, until] of saved) if (until > Date.now()) politeness.host(host).restart(until - Date.now());
  }

  /** The batch to store, if the answer asks for a wait. */
  record(host: string, result: FetchResult): Batch | null {
    const [waitMs, now] = [askedWaitMs(result), Date.now()];
    if (!waitMs || waitMs > MAX_WAIT_MS) return null;
    for (const [other, until] of this.until) if (until <= now) this.until.delete(other);
    this.until.set(host, Math.max(this.until.get(host) ?? 0, Math.ceil(now + waitMs)));
    return { notes: { retryAfters: [...this.until] } };
  }
}
