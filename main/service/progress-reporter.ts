import { HOSTS_PER_EVENT, type ServiceEvent } from '../../shared/events.ts';
import type { HostRow, Status } from '../../shared/progress.ts';
import type { Engine } from '../crawl/engine/engine.ts';
import type { HostRecord } from '../model/records.ts';
import type { StoreViews } from '../store/store.ts';
import { secondsLeft } from './estimate.ts';
import { countOpenTraps, hostRow, storedStatus } from './status.ts';

const REPORT_EVERY_MS = 200;
/** What takes a pass over all hosts or detections is done this seldom. */
const SURVEY_EVERY_MS = 2000;
/** Of the engine's time, however many hosts there are. */
const MOST_SURVEY_SHARE = 0.01;
const STALL_MS = 60_000;

/** Tells listeners how a run is going, in batches of bounded size. */
export class ProgressReporter {
  private readonly timer: NodeJS.Timeout;
  private survey = { at: -Infinity, ms: 0, traps: 0, hosts: [] as HostRow[], of: {} };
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
    const { meters, phase } = this.engine;
    await this.surveyIfDue();
    const running = phase === 'running';
    return {
      ...(await storedStatus(this.views, this.survey.traps)),
      elapsedMs: meters.elapsedMs,
      linksBack: meters.linksBack,
      pagesPerSecond: running ? Math.round(meters.pagesPerSecond * 10) / 10 : 0,
      secondsLeft: running ? secondsLeft(meters.secondsLeft, this.survey.hosts) : null,
    };
  }

  async report(): Promise<Status> {
    const { crawl, engine } = this;
    const status = await this.status();
    this.emit({ type: 'progress', crawl, status, feed: engine.meters.takeFeed(), hosts: await this.hosts() });
    const silentMs = engine.clock.now() - engine.meters.lastPageAt;
    if (engine.phase === 'running' && silentMs > STALL_MS && this.stallReportedFor !== engine.meters.lastPageAt) {
      this.stallReportedFor = engine.meters.lastPageAt;
      this.emit({ type: 'stalled', crawl, seconds: Math.round(silentMs / 1000) });
    }
    return status;
  }

  surveySoon(): void {
    this.survey.at = -Infinity;
  }

  close(): void {
    clearInterval(this.timer);
  }

  private async hosts(): Promise<HostRow[]> {
    const records = await Promise.all(this.survey.hosts.map(({ host }) => this.views.host(host)));
    return records.flatMap((record) => (record ? [this.rowOf(record)] : []));
  }

  private rowOf(record: HostRecord): HostRow {
    return hostRow(record, this.engine.policy, this.engine.activity(record.host));
  }

  private async surveyIfDue(): Promise<void> {
    const { policy } = this.engine;
    const now = performance.now();
    // While the list has room, a new host should show at once.
    const every = this.survey.hosts.length < HOSTS_PER_EVENT ? SURVEY_EVERY_MS / 4 : SURVEY_EVERY_MS;
    if (now - this.survey.at < Math.max(every, this.survey.ms / MOST_SURVEY_SHARE) && this.survey.of === policy) return;
    const { rows } = await this.views.hosts('', { offset: 0, limit: HOSTS_PER_EVENT });
    this.survey = {
      at: now,
      ms: performance.now() - now,
      traps: await countOpenTraps(this.views, policy),
      hosts: rows.map((record) => this.rowOf(record)),
      of: policy,
    };
  }
}
