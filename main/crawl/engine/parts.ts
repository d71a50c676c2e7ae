import type { Detection } from '../../../shared/rules.ts';
import type { Access } from '../../../shared/settings.ts';
import type { ChangeTracker } from '../../changes/history/tracker.ts';
import type { Batch } from '../../model/batch.ts';
import { SUMMED_NOTES, type Notes, type Parking } from '../../model/records.ts';
import type { CookieStorage } from '../../model/saved-cookies.ts';
import { countSpent, type Totals } from '../../model/totals.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import { FeedSampler } from '../admission/feeds.ts';
import type { Policy } from '../admission/policy.ts';
import { Committer } from '../commit/committer.ts';
import { FurtherRevisits } from '../commit/further-revisits.ts';
import { createFetcher } from '../fetch/fetcher.ts';
import type { Fetcher, FetcherSetup, FetchResult, Resolver } from '../fetch/types.ts';
import { CrawlThrottle } from '../politeness/crawl-throttle.ts';
import type { Politeness } from '../politeness/host-pace.ts';
import type { RateLimiter, RateLimiterSetup } from '../politeness/rate-limiter.ts';
import type { BodyReader } from '../read-result.ts';
import { PageRenderer } from '../render/page-renderer.ts';
import { ScriptedPages } from '../render/scripted-pages.ts';
import type { RenderSetup } from '../render/setup.ts';
import { LearntRules } from '../script-links/learnt-rules.ts';
import type { CrawlStore } from '../storage.ts';
import type { Detectors } from '../traps/model/boundary.ts';
import { createDetectors } from '../traps/pipeline.ts';
import { Budget } from './budget.ts';
import { createTracker } from './change-tracking.ts';
import { CookieSaver } from './cookie-saver.ts';
import { Downloader } from './downloader.ts';
import { HostChecks } from './host-checks.ts';
import type { HostQueueSetup } from './host-queue.ts';
import { Hosts } from './hosts.ts';
import { NetworkWatch } from './network-watch.ts';
import { ReadyQueue } from './ready-queue.ts';
import { RequestLog } from './request-log.ts';
import { ResponseReader } from './response-reader.ts';
import { RetryAfters } from './retry-afters.ts';
import { RobotsCache } from './robots-cache.ts';
import type { HostAssignment, RunStatus } from './run.ts';
import { CrawlStats } from './stats.ts';
import { Visitor } from './visitor.ts';

export interface EngineListeners {
  onDetection(detection: Detection, isNew: boolean): void;
  onParked(host: string, parking: Parking): void;
  /** No host can be reached, and the run waits for the network. */
  onOffline(): void;
  /** A root redirected, so URLs that were out of scope may be within it now. */
  onScopeWidened(): void;
}

export interface EngineSetup {
  store: CrawlStore;
  policy: Policy;
  access: Access;
  cookieStorage: CookieStorage;
  politeness: Politeness;
  reader: BodyReader;
  resolver?: Resolver;
  listeners: EngineListeners;
  /** Set for a worker of a cluster. */
  assignment?: HostAssignment;
}

/** What earlier runs left in the store. */
export interface EarlierRuns {
  notes: Notes;
  totals: Totals;
  detections: Detection[];
}

export interface EngineParts {
  hosts: Hosts;
  fetcher: Fetcher;
  cookies: CookieSaver;
  downloader: Downloader;
  throttle: CrawlThrottle;
  budget: Budget;
  robots: RobotsCache;
  renderer: PageRenderer;
  detectors: Detectors;
  stats: CrawlStats;
  requestLog: RequestLog;
  /** Null in the first crawl, which has nothing to compare with. */
  changes: ChangeTracker | null;
  /** Commits a batch, and wakes the hosts that it gives work to. */
  write(batch: Batch): Promise<void>;
}

export function fetcherSetup({ config, settings }: Policy, access: Access): FetcherSetup {
  const keys = config.roots.flatMap((root) => toAddress(root)?.key ?? []);
  return { settings, access, namedHosts: new Set(keys.map(hostnameOf)) };
}

/** Builds the engine's parts from the bottom up. Each is given the others that it uses, and no more. */
export function createParts(run: RunStatus, setup: EngineSetup, earlier: EarlierRuns): EngineParts {
  const { store, policy, politeness, listeners, assignment } = setup;
  const { lookups, frontier } = store;
  const hosts: Hosts = new Hosts(() => ({ limiter: limiterSetup, queue: queueSetup }), assignment);
  const write = async (batch: Batch): Promise<void> => {
    requestLog.committed(batch);
    hosts.wake(await store.commit(batch));
    for (const sighting of batch.changes?.sightings ?? []) changes?.sighted(sighting);
  };
  const limiterOf = (host: string): RateLimiter => hosts.limiter(host);

  const notes = assignment ? { ...earlier.notes, ...SUMMED_NOTES } : earlier.notes;
  const stats = new CrawlStats(run, notes);
  const requestLog: RequestLog = new RequestLog(
    { now: () => stats.runningMs, maxDepth: () => run.settings.maxDepth, patternOf: (key) => detectors.patternOf(key) },
    notes,
  );
  const network = new NetworkWatch(run.clock, () => listeners.onOffline());
  const throttle = new CrawlThrottle(run.clock, () => assignment?.ownLimits(run.settings) ?? run.settings);
  // In a cluster the store enforces the crawl's page limit, since only it has the count of all workers.
  const spent = assignment ? -Infinity : countSpent(earlier.totals);
  const budget = new Budget(spent, run, () => hosts.wakeAll());
  const detectors = createDetectors({
    settings: policy.settings.traps,
    loadState: (prefix) => lookups.detectorState(prefix),
    holds: assignment && ((host) => assignment.holds(host)),
  });

  const fetcher = createFetcher(fetcherSetup(policy, setup.access), setup.resolver);
  const retryAfters = assignment ? null : new RetryAfters(earlier.notes.retryAfters, politeness);
  const onResult = (host: string, result: FetchResult): void => {
    const batch = retryAfters?.record(host, result);
    if (batch) run.track(write(batch));
  };
  const cookies = new CookieSaver(fetcher.cookies, setup.cookieStorage);
  const downloader = new Downloader({
    run,
    fetcher,
    throttle,
    limiterOf,
    network,
    stats,
    requestLog,
    onResult,
    assignment,
  });
  const robots = new RobotsCache({ run, store, write, downloader, limiterOf, network, detectors });
  const renderSetup: RenderSetup = {
    run,
    cookies: fetcher.cookies,
    async request(address, details) {
      if ((await store.views.host(hostnameOf(address.key)))?.parking) return null;
      return (await robots.loadObjection({ ...address, role: 'asset' })) ? null : downloader.request(address, details);
    },
    outsideBacklog: (host, work) => limiterOf(host).withUncommitted(-1, () => throttle.withBacklog('pages', -1, work)),
  };
  const renderer = new PageRenderer(renderSetup);
  const scripted = new ScriptedPages(renderSetup, renderer, new LearntRules(store.views, write, run.clock));
  const responses = new ResponseReader(run, setup.reader, scripted, throttle, fetcher.cookies);
  const tracking = { run, store, reader: setup.reader, write, robots, downloader, responses };
  const changes: ChangeTracker | null = notes.recrawls > 0 ? createTracker(tracking, notes.recrawls) : null;
  const feeds = new FeedSampler();
  const { recrawl } = earlier.notes;
  const committer = new Committer({
    ...{ run, lookups, robots, detectors, feeds, write },
    detections: earlier.detections,
    recrawling: earlier.notes.recrawls > 0,
    revisits: recrawl && new FurtherRevisits(recrawl, store, (names) => hosts.wake(names)),
    listener: {
      decided: (url, verdict, status) => stats.decided(url, verdict, status),
      linkedBack: () => stats.linkedBack(),
      requeued: (host) => budget.refund(host),
      scopeWidened: () => listeners.onScopeWidened(),
      detected: (detection, isNew) => listeners.onDetection(detection, isNew),
      probeWanted: (probe) => hosts.queue(hostnameOf(probe.url)).addProbe(probe),
    },
  });

  const limiterSetup: RateLimiterSetup = {
    ...{ run, politeness, throttle },
    slowdown: (host) => detectors.slowdown(host),
    addressOf: (host) => fetcher.addressOf(new URL(`http://${host}/`)),
  };
  const queueSetup: HostQueueSetup = {
    ...{ run, store, write, budget, robots, committer, network, detectors, renderer },
    changes,
    readyQueue: new ReadyQueue(run, throttle),
    visitor: new Visitor({
      run,
      frontier,
      views: store.views,
      isQuick: recrawl?.quick === true,
      write,
      robots,
      detectors,
      feeds,
      downloader,
      responses,
      committer,
      throttle,
      stats,
    }),
    checks: new HostChecks({ run, lookups, write, robots, downloader, responses, detectors }),
    onParked: (host, parking) => listeners.onParked(host, parking),
  };
  return {
    hosts,
    fetcher,
    cookies,
    downloader,
    throttle,
    budget,
    robots,
    renderer,
    detectors,
    stats,
    requestLog,
    changes,
    write,
  };
}
