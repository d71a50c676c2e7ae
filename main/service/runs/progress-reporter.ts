import { MAX_HOSTS_PER_EVENT } from '../../../shared/events.ts';
import type { HostRow, Status } from '../../../shared/progress.ts';
import type { Engine } from '../../crawl/engine/engine.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { crawlTimeLeft } from '../status/estimate.ts';
import { hostRow } from '../status/host-rows.ts';
import { countOpenTraps, storedStatus } from '../status/status.ts';
import type { Environment } from '../writing/environment.ts';
import { BusiestHosts } from './busiest-hosts.ts';

const REPORT_EVERY_MS = 200;
const STALL_MS = 60_000;

/** Tells listeners how a run is going, in batches of bounded size. */
export class ProgressReporter {
  private readonly timer: NodeJS.Timeout;
  private readonly busiest: BusiestHosts;
  /** Counting them scans all detections, so it is done only when the busiest hosts are looked for. */
  private traps = 0;
  /** The time of the last page before the stall that was reported, so that each stall is reported once. */
  private stallReportedFor = 0;

  constructor(
    private readonly crawl: string,
    private readonly engine: Engine,
    private readonly views: StoreViews,
    private readonly environment: Pick<Environment, 'emit' | 'recounts'>,
  ) {
    this.busiest = new BusiestHosts(engine, views);
    this.timer = setInterval(() => engine.phase !== 'stopping' && engine.track(this.report()), REPORT_EVERY_MS);
  }

  async status(): Promise<Status> {
    const { engine, busiest, views } = this;
    const { stats, phase } = engine;
    if (await busiest.refresh()) this.traps = await countOpenTraps(views, engine.policy);
    const totals = await this.environment.recounts.totals(this.crawl, views, engine.policy, { wait: false });
    const running = phase === 'running';
    const status = {
      ...(await storedStatus(views, this.traps, totals)),
      ...engine.requestTotals,
      elapsedMs: stats.elapsedMs,
      linksBack: stats.linksBack,
      pagesPerSecond: running ? Math.round(stats.pagesPerSecond * 10) / 10 : 0,
    };
    return running
      ? { ...status, ...crawlTimeLeft(busiest.slowest, status, engine.settings, engine.secondsToTimeLimit) }
      : status;
  }

  async report(): Promise<Status> {
    const { crawl, engine } = this;
    const status = await this.status();
    this.environment.emit({
      type: 'progress',
      crawl,
      status,
      feed: engine.stats.takeFeed(),
      hosts: await this.hosts(),
    });
    const silentMs = engine.clock.now() - engine.stats.lastPageAt;
    if (engine.phase === 'running' && silentMs > STALL_MS && this.stallReportedFor !== engine.stats.lastPageAt) {
      this.stallReportedFor = engine.stats.lastPageAt;
      this.environment.emit({ type: 'stalled', crawl, seconds: Math.round(silentMs / 1000) });
    }
    return status;
  }

  expireSummary(): void {
    this.busiest.expire();
  }

  close(): void {
    clearInterval(this.timer);
  }

  private async hosts(): Promise<HostRow[]> {
    const { engine, busiest, views } = this;
    const records = await Promise.all(busiest.rows.slice(0, MAX_HOSTS_PER_EVENT).map(({ host }) => views.host(host)));
    return records.flatMap((record) => (record ? [hostRow(record, engine.policy, engine.activity(record.host))] : []));
  }
}
