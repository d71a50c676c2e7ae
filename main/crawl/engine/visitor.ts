import { setImmediate } from 'node:timers/promises';
import type { Batch, UrlUpdate } from '../../model/batch.ts';
import { listsPages, type ClaimedUrl } from '../../model/records.ts';
import { originOf } from '../../url/canonical.ts';
import { decompress } from '../../util/compression.ts';
import { admitRequest, type KnownRobots } from '../admission/admit.ts';
import type { FeedSampler } from '../admission/feeds.ts';
import type { Committer } from '../commit/committer.ts';
import type { Outcome } from '../commit/outcome.ts';
import { choiceCookiesOf, mayOpenSite } from '../fetch/choice-cookies.ts';
import type { CrawlThrottle } from '../politeness/crawl-throttle.ts';
import type { Permit } from '../politeness/rate-limiter.ts';
import type { ReadResult } from '../read-result.ts';
import type { CrawlViews, Frontier } from '../storage.ts';
import type { Detectors } from '../traps/model/boundary.ts';
import type { Downloader } from './downloader.ts';
import { QueueReview } from './queue-review.ts';
import { planRequest } from './request-plan.ts';
import type { ResponseReader } from './response-reader.ts';
import type { RunStatus } from './run.ts';
import type { CrawlStats } from './stats.ts';

/** After this many, the permit is given back, so that a host with a large held queue does not keep others waiting. */
const MAX_REFUSALS_PER_PERMIT = 100;

interface VisitorSetup {
  run: RunStatus;
  frontier: Frontier;
  views: Pick<CrawlViews, 'capture' | 'isLinkedFromContent'>;
  isQuick: boolean;
  write(batch: Batch): Promise<void>;
  robots: KnownRobots;
  detectors: Detectors;
  feeds: FeedSampler;
  downloader: Downloader;
  responses: ResponseReader;
  committer: Committer;
  throttle: CrawlThrottle;
  stats: CrawlStats;
}

/** A notice may have replaced the stored page, and a sitemap's dates are compared with those that it gave before. */
export function needsStored({ version }: ClaimedUrl, parsed: ReadResult | null, isQuick: boolean): boolean {
  if (!version || !parsed) return false;
  if (parsed.kind === 'sitemap') return isQuick;
  return parsed.kind === 'page' && parsed.missingNotice !== undefined && parsed.checksum !== version.checksum;
}

/** Takes one URL from the queue to the store: claim, admit again, fetch, read, commit. */
export class Visitor {
  private readonly review: QueueReview;

  constructor(private readonly setup: VisitorSetup) {
    this.review = new QueueReview(setup);
  }

  /** Claims the host's URLs until one is still admitted, and calls `start` with it before any rule can change. */
  async claimNext(
    host: string,
    maxDepth: () => number | null,
    mayStart: (url: ClaimedUrl) => boolean,
    start: (url: ClaimedUrl) => void,
  ): Promise<'started' | 'none' | { needsRobots: string }> {
    const { run, frontier, views, write, robots, detectors, feeds, stats } = this.setup;
    if (this.review.isDue(host)) await this.review.holdQueued(host, maxDepth());
    for (let refused = 0; refused < MAX_REFUSALS_PER_PERMIT; refused++) {
      await detectors.load(host);
      const [url] = await frontier.claim(host, 1, run.clock.now(), maxDepth());
      if (!url) break;
      if (mayOpenSite(url)) url.isInRootContent = await views.isLinkedFromContent(url.id);
      const decision = mayStart(url) ? admitRequest({ policy: run.policy, robots, detectors, feeds }, url) : 'not-now';
      if (decision === 'fetch') {
        start(url);
        return 'started';
      }
      if (typeof decision === 'string') {
        const requeue: UrlUpdate = { id: url.id, verdict: { state: 'queued' } };
        await write({ updates: [requeue] });
        return decision === 'robots-unknown' ? { needsRobots: originOf(url.key) } : 'none';
      }
      if (decision.verdict.state !== 'queued') stats.decided(url.href, decision.verdict);
      await write({ updates: [decision] });
      // After a wide block every host refuses URLs at once, which would keep the thread for seconds.
      if (decision.blockedBy) await setImmediate();
    }
    return 'none';
  }

  /** The host's checks, in `screen`, may keep the outcome back, or release earlier ones with it. */
  async visit(url: ClaimedUrl, permit: Permit, order: number, screen: (outcome: Outcome) => Outcome[]): Promise<void> {
    const { run, downloader, responses, committer, throttle } = this.setup;
    const details = { ...planRequest(run.policy, url, this.writeFilePart), choiceCookies: choiceCookiesOf(url) };
    const result = await downloader.send(permit, url, details);
    await throttle.withBacklog('pages', 1, async () => {
      const parsed = await responses.read(url, result, listsPages(url.role));
      const postedForm = run.settings.render === 'off' ? undefined : await responses.postedFormOf(url);
      const stored = needsStored(url, parsed, this.setup.isQuick) ? await this.readStored(url) : undefined;
      const outcomes = screen({ url, order, result, parsed, stored, postedForm });
      if (outcomes.length > 0) await committer.commit(outcomes);
    });
  }

  private async readStored(url: ClaimedUrl): Promise<ReadResult | undefined> {
    const capture = await this.setup.views.capture(url.id);
    return capture
      ? this.setup.responses.readBody(url, capture.headers, decompress(capture.packed), listsPages(url.role))
      : undefined;
  }

  /** Tracked, so that a store that cannot be written ends the crawl and is not blamed on the download. */
  private readonly writeFilePart = (batch: Batch): Promise<void> => {
    const written = this.setup.write(batch);
    this.setup.run.track(written);
    return written;
  };
}
