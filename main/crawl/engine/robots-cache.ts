import { UNTIL_HOST_RETRY, type Discovery } from '../../model/batch.ts';
import type { Parking, StoredRobots, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf, toAddress } from '../../url/canonical.ts';
import type { FetchFailure, FetchResponse, FetchResult } from '../fetch/types.ts';
import type { Turn } from '../politeness/host-gate.ts';
import { robotsLifetimeMs } from '../robots/lifetime.ts';
import { OriginRobots } from '../robots/origin-robots.ts';
import { OFFLINE_RETRY_MS } from './network-watch.ts';
import { isTransient } from './requests.ts';
import { retryWaitMs } from './retries.ts';
import type { Run } from './run.ts';

const MOST_REDIRECTS = 10;
const NO_BODY = new Uint8Array();

interface Trouble extends Parking {
  tries: number;
  /** On the engine's clock, or PUT_OFF. */
  retryAt: number;
}

export function troubleOf(result: FetchResponse | FetchFailure): Parking {
  if (result.kind === 'failure') return { reason: result.reason, evidence: result.evidence };
  return { reason: 'robots-unavailable', evidence: { detail: `HTTP ${result.status}`, status: result.status } };
}

/** Each origin's robots.txt: fetched before anything else in every run, and again when it expires. */
export class RobotsCache {
  private readonly fresh = new Map<string, { robots: OriginRobots; until: number }>();
  private readonly troubles = new Map<string, Trouble>();

  constructor(private readonly run: Run) {}

  /** What robots.txt says of a URL, or 'unknown' until `load` has got it. */
  objection({ key, href }: Address): Verdict | undefined | 'unknown' {
    const origin = originOf(key);
    const entry = this.fresh.get(origin);
    if (entry && entry.until > this.run.clock.now()) return entry.robots.objection(href);
    return this.lastWordOn(origin) ?? 'unknown';
  }

  /** A crawled site's queue waits for it to come back. For a link or an asset elsewhere, a dead host is the answer. */
  private lastWordOn(origin: string): Verdict | undefined {
    const trouble = this.troubles.get(origin);
    if (!trouble) return undefined;
    const { reason, evidence, retryAt } = trouble;
    if (reason === 'private-address') return { state: 'skipped', reason, evidence };
    const { scope: territory, settings } = this.run.policy;
    if (
      retryAt !== UNTIL_HOST_RETRY ||
      territory.covers(`${origin}/`, settings.scope === 'path' ? 'host' : settings.scope)
    )
      return undefined;
    return { state: reason === 'robots-unavailable' ? 'skipped' : 'failed', reason, evidence };
  }

  /**
   * Fetches the file if it is time to try, and ends `turn` either way. Without the file, the origin's queue is put off.
   * Returns why, if that is for the rest of the run.
   */
  async load(origin: string, turn?: Turn): Promise<Parking | null> {
    const before = this.troubles.get(origin);
    if (!before || (before.retryAt !== UNTIL_HOST_RETRY && before.retryAt <= this.run.clock.now()))
      await this.fetch(origin, turn);
    else turn?.end();
    const trouble = this.troubles.get(origin);
    if (!trouble || this.lastWordOn(origin)) return null;
    const { reason, evidence, retryAt } = trouble;
    await this.run.store.frontier.defer(origin, retryAt, { state: 'queued', reason, evidence });
    return retryAt === UNTIL_HOST_RETRY ? { reason, evidence } : null;
  }

  /** One request for the file, redirects aside. Null if it was not made or was called back. */
  async request(origin: string, turn?: Turn): Promise<FetchResponse | FetchFailure | null> {
    const { requests } = this.run;
    let address: Address = { key: `${origin}/robots.txt`, href: `${origin}/robots.txt` };
    for (let redirects = 0; ; redirects++) {
      const result: FetchResult | null = await (turn && redirects === 0
        ? requests.send(turn, address, { purpose: 'robots' })
        : requests.sendInTurn(address, { purpose: 'robots' }));
      if (!result || result.kind === 'aborted') return null;
      const redirected = result.kind === 'response' && result.status >= 300 && result.status < 400;
      const next: Address | null =
        redirected && result.location !== null ? toAddress(result.location, address.href) : null;
      // A redirect that cannot be followed counts as no file, as RFC 9309 allows.
      if (!next || redirects === MOST_REDIRECTS || this.run.policy.blockedBy(next) !== null) return result;
      address = next;
    }
  }

  /** Gives up on nothing any more: the next `load` tries afresh. */
  forgetTroubles(host?: string): void {
    for (const origin of this.troubles.keys())
      if (host === undefined || hostnameOf(`${origin}/`) === host) this.troubles.delete(origin);
  }

  forget(hosts: ReadonlySet<string>): void {
    for (const known of [this.fresh, this.troubles])
      for (const origin of known.keys()) if (hosts.has(hostnameOf(`${origin}/`))) known.delete(origin);
  }

  /** The agent, the strict setting or the hosts to ignore may have changed. */
  reinterpret(): void {
    for (const entry of this.fresh.values()) entry.robots = new OriginRobots(entry.robots.stored, this.run.policy);
  }

  private async fetch(origin: string, turn?: Turn): Promise<void> {
    const result = await this.request(origin, turn);
    if (!result) return;
    const ignored = this.run.policy.ignoresRobots(`${origin}/`);
    if (result.kind === 'response' && (ignored || !isTransient(result))) return this.accept(origin, result, ignored);

    const trouble = troubleOf(result);
    const tries = (this.troubles.get(origin)?.tries ?? 0) + 1;
    const tryAgainIn = (ms: number | null): void => {
      const retryAt = ms === null ? UNTIL_HOST_RETRY : Math.ceil(this.run.clock.now() + ms);
      this.troubles.set(origin, { ...trouble, tries, retryAt });
    };
    const spent = tries > this.run.settings.retries;
    if (spent && isTransient(result) && this.run.network.excuses()) return tryAgainIn(OFFLINE_RETRY_MS);
    tryAgainIn(isTransient(result) && !spent ? retryWaitMs(tries) : null);
    await this.run.write({
      log: [{ kind: 'host', code: 'robots-failed', reason: trouble.reason, facts: { ...trouble.evidence, origin } }],
    });
  }

  private async accept(origin: string, response: FetchResponse, ignored: boolean): Promise<void> {
    const { run } = this;
    const host = hostnameOf(`${origin}/`);
    const { status, headers, startedAt } = response;
    const lifetime = robotsLifetimeMs(headers, Date.now());
    const body = (status < 300 && response.body) || NO_BODY;
    const stored: StoredRobots = { origin, host, status, body, fetchedAt: startedAt, expiresAt: startedAt + lifetime };
    const robots = new OriginRobots(stored, run.policy);
    const gate = run.gate(host);
    const ofHost = await run.store.views.robots(host);
    const siblings = ofHost.filter((other) => other.origin !== origin);
    const before = ofHost.find((other) => other.origin === origin);
    const delays = [robots, ...siblings.map((other) => new OriginRobots(other, run.policy))].map(
      ({ rules }) => rules.crawlDelayMs ?? 0,
    );
    gate.crawlDelayMs = Math.max(...delays);
    // It must outlast the wait for the next turn, or a short life would never let a page be fetched.
    this.fresh.set(origin, { robots, until: run.clock.now() + Math.max(lifetime, 2 * gate.gap().ms + 1000) });
    this.troubles.delete(origin);

    if (before && (before.status !== status || Buffer.compare(before.body, body) !== 0))
      await run.store.frontier.requeueDisallowed(origin);
    await run.write({
      robots: stored,
      discoveries: this.sitemapsOf(robots),
      log: [
        { kind: 'host', code: 'robots-fetched', facts: { origin, status } },
        ...(ignored ? [{ kind: 'host', code: 'robots-ignored', facts: { host } } as const] : []),
      ],
    });
  }

  private sitemapsOf({ rules, stored }: OriginRobots): Discovery[] {
    const { policy, detectors, settings } = this.run;
    const named =
      settings.sitemaps === 'off'
        ? []
        : [...rules.sitemaps, ...(settings.sitemaps === 'guess' ? ['/sitemap.xml'] : [])];
    return named.flatMap((text) => {
      const address = toAddress(text, `${stored.origin}/robots.txt`);
      if (!address) return [];
      const subject = { ...address, role: 'sitemap' } as const;
      const verdict = policy.objection(subject) ?? { state: 'queued' };
      const place = {
        host: hostnameOf(address.key),
        pattern: detectors.patternOf(address.key),
        depth: 0,
        rank: 1,
        hops: 0,
      };
      return [{ ...subject, ...place, verdict, blockedBy: policy.blockedBy(address), referrerId: null, lineage: null }];
    });
  }
}
