// Commits captures through the engine's own committer. There is no fetcher here, so nothing can be requested.
import { FeedSampler } from '../crawl/admission/feeds.ts';
import { candidateOf } from '../crawl/admission/admit.ts';
import { Committer } from '../crawl/commit/committer.ts';
import type { Outcome } from '../crawl/commit/outcome.ts';
import type { Detectors } from '../crawl/traps/model/boundary.ts';
import { createDetectors } from '../crawl/traps/pipeline.ts';
import type { Batch, Discovery } from '../model/batch.ts';
import type { LogRecord } from '../model/records.ts';
import { hostnameOf, toAddress } from '../url/canonical.ts';
import { steadyClock } from '../util/clock.ts';
import { headerValue } from '../util/headers.ts';
import { isHtml, type Capture } from './capture.ts';
import type { Catalog } from './catalog.ts';
import { outcomeOf, responseOf, type OutcomeSetup } from './outcomes.ts';

/** Bodies that wait for a reading thread. */
const MAX_WAITING_BYTES = 2 * 2 ** 20;
const CHECKPOINT_EVERY_MS = 1000;
/** An archive's answer is final, so no URL may go back into the queue for another try. */
const NO_ATTEMPTS_LEFT = 1000;

const ignore = (): void => undefined;

export class Loader {
  stored = 0;
  private readonly setup: OutcomeSetup;
  private readonly detectors: Detectors;
  private readonly committers = new Map<boolean, Committer>();
  private recrawling = false;
  private checkpointAt = performance.now();

  /** `onDiscovery` hears of each URL that a committed capture leads to and the crawl had not met. */
  constructor(
    setup: Omit<OutcomeSetup, 'write'>,
    private readonly catalog: Catalog,
    onDiscovery: (key: string) => void,
  ) {
    const { store, policy } = setup;
    const write = async (batch: Batch): Promise<void> => {
      await store.commit(batch);
      for (const { key } of batch.discoveries ?? []) onDiscovery(key);
    };
    this.setup = { ...setup, write };
    this.detectors = createDetectors({
      settings: policy.settings.traps,
      loadState: (prefix) => store.lookups.detectorState(prefix),
    });
  }

  /** What is committed from now on is compared with what came before. */
  async beginRecrawl(number: number, startedAt: number): Promise<void> {
    const { store } = this.setup;
    const recrawl = { startedAt, quick: false, lastUrlId: await store.views.lastUrlId() };
    await store.frontier.queueRevisits({ states: ['indexed'], ids: [] });
    // The audit compares the site with what it was at this entry.
    const log: LogRecord[] = [{ kind: 'operator', code: 'imported-visit', at: startedAt }];
    await store.commit({ notes: { recrawls: number, recrawl }, log });
    this.recrawling = true;
  }

  /** Adds the URLs of captures that no page has led to. A request's Referer may still say what loaded it. */
  async addUnlinked(captures: Capture[]): Promise<void> {
    const { store, policy, write } = this.setup;
    const referrerOf = (capture: Capture): string =>
      toAddress(headerValue(capture.requestHeaders, 'referer') ?? '')?.key ?? '';
    const referrers = await store.lookups.known(captures.map(referrerOf).filter(Boolean));
    const discoveries = captures.map((capture): Discovery => {
      const { url } = capture;
      const referrer = referrers.get(referrerOf(capture));
      const role = isHtml(capture) || (!referrer && policy.coversSite(url.key)) ? 'page' : 'asset';
      const depth = (referrer?.depth ?? 0) + (referrer && role === 'asset' ? 0 : 1);
      return {
        ...{ ...url, role, depth, rank: depth, hops: 0, referrerId: referrer?.id ?? null, lineage: null },
        ...{ host: hostnameOf(url.key), pattern: this.detectors.patternOf(url.key) },
        ...{ verdict: { state: 'queued' }, blockedBy: policy.blockedBy(url) },
      };
    });
    await write({
      discoveries: [...new Map(discoveries.toReversed().map((one) => [one.key, one])).values()].reverse(),
    });
  }

  /** The captures are resolved, and their URLs known. A second capture of a URL waits for the first to be stored. */
  async commit(captures: Capture[]): Promise<void> {
    for (let left = captures; left.length > 0;) {
      const keys = new Set<string>();
      const repeated = left.findIndex(({ url }) => keys.size === keys.add(url.key).size);
      const taken = await this.commitDistinct(repeated < 0 ? left : left.slice(0, repeated));
      left = left.slice(taken);
    }
    if (performance.now() - this.checkpointAt < CHECKPOINT_EVERY_MS) return;
    await this.saveDetectors();
    await this.setup.store.index.maintain(false);
    this.checkpointAt = performance.now();
  }

  async saveDetectors(): Promise<void> {
    await this.setup.write({ detectorState: this.detectors.takeState() });
  }

  /** Returns how many it took, which is as many as fit in memory. */
  private async commitDistinct(captures: Capture[]): Promise<number> {
    const { setup, detectors } = this;
    const known = await setup.store.lookups.known(captures.map(({ url }) => url.key));
    const claimed = await setup.store.views.claimable([...known.values()].map(({ id }) => id));
    const byKey = new Map(claimed.map((url) => [url.key, url]));
    const reading: Promise<Outcome>[] = [];
    let waitingBytes = 0;
    for (const capture of captures) {
      const row = byKey.get(capture.url.key);
      if (!row) throw new Error(`${capture.url.key} is not known.`);
      const url = { ...row, href: capture.url.href, attempts: NO_ATTEMPTS_LEFT, isRevisit: row.status !== null };
      await detectors.load(hostnameOf(url.key));
      // The detectors note which URLs are fetched. Their verdict comes too late for one that has been.
      if (!url.version && !setup.policy.exempts(url))
        detectors.judgeFetch({ ...candidateOf(url), penalty: Number.MAX_SAFE_INTEGER });
      const response = await responseOf(setup, url, capture);
      const outcome = outcomeOf(setup, url, capture, response);
      outcome.catch(ignore);
      reading.push(outcome);
      if ((waitingBytes += response.body?.length ?? 0) >= MAX_WAITING_BYTES) break;
    }
    const outcomes = await Promise.all(reading);
    await (await this.committer()).commit(outcomes);
    outcomes.forEach((outcome, index) => this.count(outcome, captures[index]));
    return outcomes.length;
  }

  private count({ result, parsed }: Outcome, capture: Capture | undefined): void {
    const lacksBody = result.kind === 'response' && result.status === 200 && !result.body && !result.file;
    const isWithheld = parsed?.directives.noarchive || (lacksBody && headerValue(result.headers, 'x-robots-tag'));
    if (!capture || !(isWithheld || lacksBody)) this.stored++;
    else this.catalog.lose({ cause: isWithheld ? 'noarchive' : 'too-large', ...capture.place, url: capture.url.href });
  }

  private async committer(): Promise<Committer> {
    const { recrawling, detectors } = this;
    const { store, policy, write } = this.setup;
    const committer =
      this.committers.get(recrawling) ??
      new Committer({
        ...{
          run: { policy, clock: steadyClock },
          lookups: store.lookups,
          detectors,
          write,
          recrawling,
          revisits: null,
        },
        robots: { objection: () => 'unknown' },
        feeds: new FeedSampler(),
        detections: await store.views.detections(),
        listener: {
          ...{ decided: ignore, linkedBack: ignore, requeued: ignore, scopeWidened: ignore, detected: ignore },
          probeWanted: (probe) => detectors.probed(probe, 'not-allowed'),
        },
      });
    this.committers.set(recrawling, committer);
    return committer;
  }
}
