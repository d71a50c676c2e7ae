import type { Batch, UrlUpdate } from '../../model/batch.ts';
import { heldInQueue } from '../admission/admit.ts';
import type { Frontier } from '../storage.ts';
import type { Detectors } from '../traps/model/boundary.ts';
import type { RunStatus } from './run.ts';
import type { CrawlStats } from './stats.ts';

/** Bounds the pause on a host with a very long queue. What lies further back is held at its turn. */
const MAX_REVIEWED_URLS = 10_000;
/** A review that leaves URLs in the queue is paid for by one request for each this many of them. */
const KEPT_URLS_PER_CLAIM = 20;

export const claimsBetweenReviews = (keptUrls: number): number => Math.floor(keptUrls / KEPT_URLS_PER_CLAIM);

interface QueueReviewSetup {
  run: RunStatus;
  frontier: Frontier;
  write(batch: Batch): Promise<void>;
  detectors: Detectors;
  stats: CrawlStats;
}

/** Once a trap is held, takes its URLs out of the queue together, so that they do not seem to wait for their turn. */
export class QueueReview {
  /** Of a host that has just been reviewed: the claims until it may be again. */
  private readonly waits = new Map<string, number>();

  constructor(private readonly setup: QueueReviewSetup) {}

  /** Call it before each claim. */
  isDue(host: string): boolean {
    const wait = this.waits.get(host) ?? 0;
    if (wait > 1) this.waits.set(host, wait - 1);
    else this.waits.delete(host);
    return wait === 0 && this.setup.detectors.takeNewHolds(host);
  }

  async holdQueued(host: string, maxDepth: number | null): Promise<void> {
    const { run, frontier, write, detectors, stats } = this.setup;
    const queued = await frontier.claim(host, MAX_REVIEWED_URLS, run.clock.now(), maxDepth);
    await detectors.load(host);
    let kept = 0;
    const updates = queued.map((url): UrlUpdate => {
      const verdict = heldInQueue(run.policy, detectors, url);
      if (verdict) stats.decided(url.href, verdict);
      else kept++;
      return { id: url.id, verdict: verdict ?? { state: 'queued' } };
    });
    this.waits.set(host, claimsBetweenReviews(kept));
    await write({ updates });
  }
}
