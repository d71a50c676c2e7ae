import { UNTIL_HOST_RETRY, type Batch } from '../../model/batch.ts';
import type { Parking, StoredRobots, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf, toAddress } from '../../url/canonical.ts';
import type { KnownRobots } from '../admission/admit.ts';
import { seedSitemaps } from '../admission/seeds.ts';
import { isTransient } from '../fetch/results.ts';
import type { FetchFailure, FetchResponse } from '../fetch/types.ts';
import type { Permit, RateLimiter } from '../politeness/rate-limiter.ts';
import { retryWaitMs } from '../politeness/retries.ts';
import { disallowedByRobots } from '../revisits.ts';
import { robotsLifetimeMs } from '../robots/lifetime.ts';
import { OriginRobots, type RobotsSubject } from '../robots/origin-robots.ts';
import type { CrawlStore } from '../storage.ts';
import type { Detectors } from '../traps/model/boundary.ts';
import type { Downloader } from './downloader.ts';
import { OFFLINE_RETRY_MS, type NetworkWatch } from './network-watch.ts';
import type { RunStatus } from './run.ts';

const MAX_ROBOTS_REDIRECTS = 10;
const NO_BODY = new Uint8Array();

interface RobotsCacheSetup {
  run: RunStatus;
  store: Pick<CrawlStore, 'views' | 'frontier'>;
  write(batch: Batch): Promise<void>;
  downloader: Downloader;
  limiterOf(host: string): RateLimiter;
  network: NetworkWatch;
  detectors: Detectors;
}

interface Failure extends Parking {
  tries: number;
  /** On the engine's clock, or UNTIL_HOST_RETRY once the tries are used up. */
  retryAt: number;
}

function causeOf(result: FetchResponse | FetchFailure): Parking {
  if (result.kind === 'failure') return { reason: result.reason, evidence: result.evidence };
  return { reason: 'robots-unavailable', evidence: { detail: `HTTP ${result.status}`, status: result.status } };
}

/** Each origin's robots.txt: fetched before anything else in every run, and again when it expires. */
export class RobotsCache implements KnownRobots {
  private readonly fresh = new Map<string, { robots: OriginRobots; until: number }>();
  private readonly failures = new Map<string, Failure>();
  private readonly loading = new Map<string, Promise<unknown>>();

  constructor(private readonly setup: RobotsCacheSetup) {}

  objection(url: RobotsSubject): Verdict | undefined | 'unknown' {
    const origin = originOf(url.key);
    const robots = this.current(origin);
    return robots ? robots.objection(url) : (this.verdictOnUnreachable(origin) ?? 'unknown');
  }

  /** Whether its origin's file lists it. If not, `/sitemap.xml` was our own guess. */
  namesSitemap({ key }: RobotsSubject): boolean {
    return this.current(originOf(key))?.rules.sitemaps.some((text) => toAddress(text, key)?.key === key) ?? false;
  }

  /** Fetches the file first if need be, once for all that ask meanwhile. `unknown` if it cannot be had. */
  async loadObjection(address: RobotsSubject): Promise<Verdict | undefined | 'unknown'> {
    const origin = originOf(address.key);
    if (this.objection(address) === 'unknown') {
      const loading = this.loading.get(origin) ?? this.load(origin).finally(() => this.loading.delete(origin));
      this.loading.set(origin, loading);
      await loading;
    }
    return this.objection(address);
  }

  /**
   * Fetches the file if it is time to try, and ends `permit` either way. Without the file, the origin's queued URLs are
   * deferred, and so they are if a revisit waits for a file that is refused to us. Returns the cause, if they are
   * deferred until the host is unparked.
   */
  async load(origin: string, permit?: Permit): Promise<Parking | null> {
    const { run, store } = this.setup;
    const known = this.current(origin);
    if (known?.refused) {
      permit?.end();
      const cause: Parking = { reason: 'robots-forbidden', evidence: { status: known.stored.status } };
      await store.frontier.defer(origin, UNTIL_HOST_RETRY, { state: 'queued', ...cause });
      return cause;
    }
    const before = this.failures.get(origin);
    if (!before || (before.retryAt !== UNTIL_HOST_RETRY && before.retryAt <= run.clock.now()))
      await this.fetch(origin, permit);
    else permit?.end();
    const failure = this.failures.get(origin);
    if (!failure || this.verdictOnUnreachable(origin)) return null;
    const { reason, evidence, retryAt } = failure;
    await store.frontier.defer(origin, retryAt, { state: 'queued', reason, evidence });
    return retryAt === UNTIL_HOST_RETRY ? { reason, evidence } : null;
  }

  /** Requests the file and follows its redirects. Null if the request was not made or was aborted. */
  async request(origin: string, permit?: Permit): Promise<FetchResponse | FetchFailure | null> {
    const { run, downloader, write } = this.setup;
    let address: Address = { key: `${origin}/robots.txt`, href: `${origin}/robots.txt` };
    for (let redirects = 0; ; redirects++) {
      const result = await downloader.request(address, { purpose: 'robots' }, redirects === 0 ? permit : undefined);
      const target = originOf(address.key);
      // No page is asked for after this, so only this entry shows that the origin's credentials were left behind.
      if (target !== origin && result?.kind === 'response' && [401, 403].includes(result.status))
        await write({ log: [{ kind: 'host', code: 'robots-refused-elsewhere', facts: { origin, target } }] });
      if (result?.kind !== 'response' || result.status < 300 || result.status >= 400) return result;
      const next = result.location === null ? null : toAddress(result.location, address.href);
      // A redirect that cannot be followed counts as no file, as RFC 9309 allows.
      if (!next || redirects === MAX_ROBOTS_REDIRECTS || run.policy.blockedBy(next) !== null) return result;
      address = next;
    }
  }

  /** The next `load` tries afresh where the file could not be had or was refused, for one host or for all. */
  forgetFailures(host?: string): void {
    const isMeant = (origin: string): boolean => host === undefined || hostnameOf(`${origin}/`) === host;
    for (const origin of this.failures.keys()) if (isMeant(origin)) this.failures.delete(origin);
    for (const [origin, { robots }] of this.fresh) if (robots.refused && isMeant(origin)) this.fresh.delete(origin);
  }

  forget(isMeant: (host: string) => boolean): void {
    for (const byOrigin of [this.fresh, this.failures])
      for (const origin of byOrigin.keys()) if (isMeant(hostnameOf(`${origin}/`))) byOrigin.delete(origin);
  }

  /** The agent, the strict setting or the hosts to ignore may have changed. */
  policyChanged(): void {
    for (const entry of this.fresh.values())
      entry.robots = new OriginRobots(entry.robots.stored, this.setup.run.policy);
  }

  /** A host is paced as one, by the longest Crawl-delay among its origins. */
  applyCrawlDelay(host: string, files: StoredRobots[], minDelayMs = 0): void {
    const delays = files.map((stored) => new OriginRobots(stored, this.setup.run.policy).rules.crawlDelayMs ?? 0);
    this.setup.limiterOf(host).crawlDelayMs = Math.max(minDelayMs, ...delays);
  }

  private current(origin: string): OriginRobots | undefined {
    const entry = this.fresh.get(origin);
    return entry && entry.until > this.setup.run.clock.now() ? entry.robots : undefined;
  }

  /** A crawled site's URLs wait for it to come back. A link or an asset on a dead host elsewhere has simply failed. */
  private verdictOnUnreachable(origin: string): Verdict | undefined {
    const failure = this.failures.get(origin);
    if (!failure) return undefined;
    const { reason, evidence, retryAt } = failure;
    if (reason === 'private-address') return { state: 'skipped', reason, evidence };
    if (retryAt !== UNTIL_HOST_RETRY || this.setup.run.policy.coversSite(`${origin}/`)) return undefined;
    return { state: reason === 'robots-unavailable' ? 'skipped' : 'failed', reason, evidence };
  }

  private async fetch(origin: string, permit?: Permit): Promise<void> {
    const { run, network, write } = this.setup;
    const result = await this.request(origin, permit);
    if (!result) return;
    const transient = isTransient(result);
    if (result.kind === 'response' && (!transient || run.policy.ignoresRobots(`${origin}/`)))
      return this.accept(origin, result);

    const cause = causeOf(result);
    const tries = (this.failures.get(origin)?.tries ?? 0) + 1;
    const retryIn = (ms: number | null): void => {
      const retryAt = ms === null ? UNTIL_HOST_RETRY : Math.ceil(run.clock.now() + ms);
      this.failures.set(origin, { ...cause, tries, retryAt });
    };
    const triesUsedUp = tries > run.settings.retries;
    if (triesUsedUp && transient && network.isOffline()) return retryIn(OFFLINE_RETRY_MS);
    retryIn(transient && !triesUsedUp ? retryWaitMs(tries) : null);
    await write({
      log: [{ kind: 'host', code: 'robots-failed', reason: cause.reason, facts: { ...cause.evidence, origin } }],
    });
  }

  private async accept(origin: string, response: FetchResponse): Promise<void> {
    const { run, store, write, limiterOf, detectors } = this.setup;
    const host = hostnameOf(`${origin}/`);
    const { status, headers, startedAt } = response;
    const lifetime = robotsLifetimeMs(headers, Date.now());
    const body = (status < 300 && response.body) || NO_BODY;
    const stored: StoredRobots = { origin, host, status, body, fetchedAt: startedAt, expiresAt: startedAt + lifetime };
    const robots = new OriginRobots(stored, run.policy);
    const ofHost = await store.views.robots(host);
    const siblings = ofHost.filter((other) => other.origin !== origin);
    this.applyCrawlDelay(host, siblings, robots.rules.crawlDelayMs ?? 0);
    // With max-age=0 and a long Crawl-delay, the file would expire before every permit and no page be fetched.
    const minLifetime = 2 * limiterOf(host).gap().ms + 1000;
    this.fresh.set(origin, { robots, until: run.clock.now() + Math.max(lifetime, minLifetime) });
    this.failures.delete(origin);

    const before = ofHost.find((other) => other.origin === origin);
    if (before && (before.status !== status || Buffer.compare(before.body, body) !== 0))
      await store.frontier.requeue(disallowedByRobots(origin));
    await write({
      robots: stored,
      discoveries: seedSitemaps(run.policy, detectors, robots),
      log: [
        { kind: 'host', code: 'robots-fetched', facts: { origin, status } },
        ...(robots.ignored ? [{ kind: 'host', code: 'robots-ignored', facts: { host } } as const] : []),
      ],
    });
  }
}
