import type { Clock } from '../../util/clock.ts';
import type { FetchFailure, FetchResult } from '../fetch/types.ts';

/** While the network is away, each host is asked this often. */
export const OFFLINE_RETRY_MS = 10_000;
/** Silence alone may also be the hosts' own, so it is not waited out for longer. */
export const OFFLINE_PATIENCE_MS = 3_600_000;

interface Silence {
  since: number;
  failure: FetchFailure;
}

const hasNoRoute = ({ failure }: Silence): boolean => /ENETUNREACH|ENETDOWN/.test(String(failure.evidence.detail));

/**
 * Tells our own network being away from a host being down. Only hosts that have answered in this run count, since a
 * mistyped name or a dead link fails in the same ways.
 */
export class NetworkWatch {
  private readonly answering = new Set<string>();
  /** Hosts that fell silent after the last sign of life from anywhere. */
  private readonly silences = new Map<string, Silence>();
  private announced = false;

  constructor(
    private readonly clock: Clock,
    private readonly onAway: () => void,
  ) {}

  record(host: string, sentAt: number, result: FetchResult): void {
    if (result.kind === 'aborted') return;
    if (result.status !== null) {
      this.answering.add(host);
      // An answer that was already on its way proves nothing about what happened since.
      for (const [silent, { since }] of this.silences) if (since <= sentAt) this.silences.delete(silent);
      if (this.silences.size === 0) this.announced = false;
    } else if (result.kind === 'failure' && result.transient) {
      const since = this.answering.delete(host) ? this.clock.now() : this.silences.get(host)?.since;
      if (since !== undefined) this.silences.set(host, { since, failure: result });
    }
  }

  /** Asked before a host is given up. The first yes of an outage is announced. */
  excuses(): boolean {
    const silences = [...this.silences.values()];
    const recent = silences.filter(({ since }) => this.clock.now() - since < OFFLINE_PATIENCE_MS);
    const away =
      silences.some(hasNoRoute) || recent.length > 1 || recent.some(({ failure }) => failure.reason === 'dns-failed');
    if (away && !this.announced) this.onAway();
    this.announced ||= away;
    return away;
  }
}
