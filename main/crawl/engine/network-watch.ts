import type { Clock } from '../../util/clock.ts';
import type { FetchFailure, FetchResult } from '../fetch/types.ts';

/** While offline, each host is asked this often. */
export const OFFLINE_RETRY_MS = 10_000;
/** Hosts that merely fall silent may all be down themselves, so after this long they are parked. */
export const MAX_OFFLINE_WAIT_MS = 3_600_000;

interface Silence {
  since: number;
  failure: FetchFailure;
}

const hasNoRoute = ({ failure }: Silence): boolean => /ENETUNREACH|ENETDOWN/.test(String(failure.evidence.detail));

/**
 * Tells whether this machine is offline, or a host is down. Only hosts that have answered in this run count, since a
 * mistyped name or a dead link fails in the same ways.
 */
export class NetworkWatch {
  private readonly answering = new Set<string>();
  /** Hosts that fell silent after the last sign of life from anywhere. */
  private readonly silences = new Map<string, Silence>();
  private announced = false;

  constructor(
    private readonly clock: Clock,
    private readonly onOffline: () => void,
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

  /** Asked before a host is parked. The operator is told once for each time offline. */
  isOffline(): boolean {
    const silences = [...this.silences.values()];
    const recent = silences.filter(({ since }) => this.clock.now() - since < MAX_OFFLINE_WAIT_MS);
    const offline =
      silences.some(hasNoRoute) || recent.length > 1 || recent.some(({ failure }) => failure.reason === 'dns-failed');
    if (offline && !this.announced) this.onOffline();
    this.announced ||= offline;
    return offline;
  }
}
