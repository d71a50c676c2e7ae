import type { HostRow, TimeLeft } from '../../../shared/progress.ts';
import type { Engine } from '../../crawl/engine/engine.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { slowestHost } from '../status/estimate.ts';
import { hostRow } from '../status/host-rows.ts';

/** The slowest host is looked for among this many, those with the longest queues. */
const MAX_ESTIMATED_HOSTS = 1000;
const REFRESH_EVERY_MS = 500;
/** Finding them scans all hosts, so with very many it is done less often, and takes at most this share of the time. */
const MAX_TIME_SHARE = 0.01;

/** An engine's hosts with the longest queues, as they were a moment ago. */
export class BusiestHosts {
  rows: HostRow[] = [];
  slowest: TimeLeft | null = null;
  private refreshAt = -Infinity;
  private lastMs = 0;
  private policy = {};

  constructor(
    private readonly engine: Engine,
    private readonly views: StoreViews,
  ) {}

  expire(): void {
    this.refreshAt = -Infinity;
  }

  /** Returns whether it was time to. A change of the settings or rules shows at once. */
  async refresh(): Promise<boolean> {
    const { engine } = this;
    const { policy } = engine;
    const started = performance.now();
    if (started < this.refreshAt && policy === this.policy) return false;
    const { rows } = await this.views.hosts('', { offset: 0, limit: MAX_ESTIMATED_HOSTS });
    this.rows = rows.map((record) => hostRow(record, policy, engine.activity(record.host)));
    this.slowest = slowestHost(this.rows.filter(({ host }) => engine.isBusy(host)));
    const ms = performance.now() - started;
    // One slow query on a busy machine must not freeze the figures of a small crawl.
    this.refreshAt = started + Math.max(REFRESH_EVERY_MS, Math.min(ms, this.lastMs) / MAX_TIME_SHARE);
    this.lastMs = ms;
    this.policy = policy;
    return true;
  }
}
