import { MAX_HOSTS_PER_EVENT, type ServiceEvent } from '../../../shared/events.ts';
import type { HostRow, Status } from '../../../shared/progress.ts';
import type { Engine } from '../../crawl/engine/engine.ts';
import type { HostRecord } from '../../model/records.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { secondsLeft } from '../status/estimate.ts';
import { countOpenTraps, hostRow, storedStatus } from '../status/status.ts';

const REPORT_EVERY_MS = 200;
/** Finding the busiest hosts and counting traps scans all hosts and detections, so both are cached in a summary. */
const SUMMARY_EVERY_MS = 2000;
/** With very many hosts the summary is refreshed less often, so that it takes at most this share of the time. */
const MAX_SUMMARY_TIME_SHARE = 0.01;
const STALL_MS = 60_000;

/** Tells listeners how a run is going, in batches of bounded size. */
export class ProgressReporter {
  private readonly timer: NodeJS.Timeout;
  private summary = { at: -Infinity, ms: 0, traps: 0, hosts: [] as HostRow[], policy: {} };
  /** The time of the last page before the stall that was reported, so that each stall is reported once. */
  private stallReportedFor = 0;

  constructor(
    private readonly crawl: string,
    private readonly engine: Engine,
    private readonly views: StoreViews,
    private readonly emit: (event: ServiceEvent) => void,
  ) {
    this.timer = setInterval(() => engine.phase !== 'stopping' && engine.track(this.report()), REPORT_EVERY_MS);
  }

  async status(): Promise<Status> {
    const { stats, phase } = this.engine;
    await this.refreshSummary();
    const running = phase === 'running';
    return {
      ...(await storedStatus(this.views, this.summary.traps)),
      elapsedMs: stats.elapsedMs,
      linksBack: stats.linksBack,
      pagesPerSecond: running ? Math.round(stats.pagesPerSecond * 10) / 10 : 0,
      secondsLeft: running ? secondsLeft(stats.secondsLeft, this.summary.hosts) : null,
    };
  }

  async report(): Promise<Status> {
    const { crawl, engine } = this;
    const status = await this.status();
    this.emit({ type: 'progress', crawl, status, feed: engine.stats.takeFeed(), hosts: await this.hosts() });
    const silentMs = engine.clock.now() - engine.stats.lastPageAt;
    if (engine.phase === 'running' && silentMs > STALL_MS && this.stallReportedFor !== engine.stats.lastPageAt) {
      this.stallReportedFor = engine.stats.lastPageAt;
      this.emit({ type: 'stalled', crawl, seconds: Math.round(silentMs / 1000) });
    }
    return status;
  }

  expireSummary(): void {
    this.summary.at = -Infinity;
  }

  close(): void {
    clearInterval(this.timer);
  }

  private async hosts(): Promise<HostRow[]> {
    const records = await Promise.all(this.summary.hosts.map(({ host }) => this.views.host(host)));
    return records.flatMap((record) => (record ? [this.rowOf(record)] : []));
  }

  private rowOf(record: HostRecord): HostRow {
    return hostRow(record, this.engine.policy, this.engine.activity(record.host));
  }

  private async refreshSummary(): Promise<void> {
    const { policy } = this.engine;
    const now = performance.now();
    // While the list is not full, a new host should show at once.
    const every = this.summary.hosts.length < MAX_HOSTS_PER_EVENT ? SUMMARY_EVERY_MS / 4 : SUMMARY_EVERY_MS;
    if (
      now - this.summary.at < Math.max(every, this.summary.ms / MAX_SUMMARY_TIME_SHARE) &&
      this.summary.policy === policy
    )
      return;
    const { rows } = await this.views.hosts('', { offset: 0, limit: MAX_HOSTS_PER_EVENT });
    this.summary = {
      at: now,
      ms: performance.now() - now,
      traps: await countOpenTraps(this.views, policy),
      hosts: rows.map((record) => this.rowOf(record)),
      policy,
    };
  }
}
