import { MAX_FEED_ROWS_PER_EVENT, type FeedRow } from '../../../shared/events.ts';
import type { Sample } from '../../../shared/progress.ts';
import type { Counts } from '../../../shared/urls.ts';
import type { Notes, Verdict } from '../../model/records.ts';
import type { Clock } from '../../util/clock.ts';
import type { RunStatus } from './run.ts';

const RATE_SAMPLES = 5;

type Outcomes = Pick<Sample, 'indexed' | 'fetched' | 'duplicate' | 'redirected' | 'failed'>;

const noOutcomes = (): Outcomes => ({ indexed: 0, fetched: 0, duplicate: 0, redirected: 0, failed: 0 });
const pagesOf = ({ indexed, fetched, duplicate, redirected, failed }: Outcomes): number =>
  indexed + fetched + duplicate + redirected + failed;
const sum = (samples: Sample[], of: (sample: Sample) => number): number =>
  samples.reduce((total, sample) => total + of(sample), 0);

/** Measures a run: its time, its rate and its latest decisions. */
export class CrawlStats {
  elapsedMs: number;
  /** Links to URLs that had been fetched already: each is a loop that was not followed. */
  linksBack: number;
  lastPageAt: number;
  private feed: FeedRow[] = [];
  private outcomes = noOutcomes();
  private responses = { count: 0, ms: 0 };
  private recent: Sample[] = [];
  private sampledAt: number;
  private readonly clock: Clock;

  constructor(
    private readonly run: Pick<RunStatus, 'clock' | 'phase'>,
    notes: Notes,
  ) {
    this.elapsedMs = notes.elapsedMs;
    this.linksBack = notes.linksBack;
    this.clock = run.clock;
    this.sampledAt = this.lastPageAt = run.clock.now();
  }

  get pagesPerSecond(): number {
    return sum(this.recent, pagesOf) / (sum(this.recent, (sample) => sample.seconds) || 1);
  }

  /** Like `elapsedMs`, but up to this moment. It stands still during a pause. */
  get runningMs(): number {
    return this.elapsedMs + (this.run.phase === 'paused' ? 0 : this.clock.now() - this.sampledAt);
  }

  linkedBack(): void {
    this.linksBack++;
  }

  responded(ms: number): void {
    this.responses.count++;
    this.responses.ms += ms;
  }

  decided(
    url: string,
    { state, reason = null, evidence = null }: Omit<Verdict, 'state'> & Pick<FeedRow, 'state'>,
    status: number | null = null,
  ): void {
    if (state in this.outcomes) {
      this.outcomes[state as keyof Outcomes]++;
      this.lastPageAt = this.clock.now();
    }
    if (this.feed.push({ url, state, reason, evidence, status }) >= 2 * MAX_FEED_ROWS_PER_EVENT)
      this.feed.splice(0, MAX_FEED_ROWS_PER_EVENT);
  }

  takeFeed(): FeedRow[] {
    return this.feed.splice(0).slice(-MAX_FEED_ROWS_PER_EVENT);
  }

  /** What happened since the last sample. */
  sample({ queued, held }: Counts): Sample {
    const ms = this.clock.now() - this.sampledAt;
    const responseMs = this.responses.count === 0 ? null : this.responses.ms / this.responses.count;
    const sample = { at: Date.now(), seconds: ms / 1000, ...this.outcomes, queued, held, responseMs };
    this.sampledAt += ms;
    this.elapsedMs = Math.round(this.elapsedMs + ms);
    this.outcomes = noOutcomes();
    this.responses = { count: 0, ms: 0 };
    this.recent = [...this.recent.slice(1 - RATE_SAMPLES), sample];
    return sample;
  }

  /** A pause is no part of the running time. */
  skipPause(): void {
    this.sampledAt = this.lastPageAt = this.clock.now();
  }
}
