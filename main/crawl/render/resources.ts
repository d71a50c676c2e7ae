import { LRUCache } from 'lru-cache';
import type { HeaderList } from '../../../shared/urls.ts';
import type { Answer, PageRequest } from '../../launch/render-messages.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf, toAddress } from '../../url/canonical.ts';
import { Signal } from '../../util/clock.ts';
import { isTransient, type Details } from '../engine/requests.ts';
import { retryWaitMs } from '../engine/retries.ts';
import type { Run } from '../engine/run.ts';
import { isHeaderValue } from '../fetch/headers.ts';
import type { FetchResponse } from '../fetch/types.ts';

const CACHE_CHARACTERS = 64 * 2 ** 20;
/** All that a browser needs to know of an answer. The rest describes the wire, or asks for more requests. */
const PASSED_ON = /^(?:content-(?:type|language)|x-(?!frame|content-type|dns)[\w-]+)$/;
/** These are ours to set, or the browser's own. */
const NOT_THE_PAGES =
  /^(?:sec-|proxy-|if-|accept|content-|(?:host|user-agent|from|referer|origin|cookie|range|connection|te|upgrade|transfer-encoding|expect|keep-alive|trailer|priority)$)/;

/** `refused`: one of our rules forbids the request. `failed`: it got no answer. `ms` is the server's share of the wait. */
export type Fetched = (Answer & { ms: number }) | Shortfall;
type Shortfall = 'refused' | 'failed' | 'timeout';

export const valueOf = (headers: HeaderList, name: string): string =>
  headers.find(([found]) => found === name)?.[1] ?? '';

export const passedOn = (headers: HeaderList): HeaderList =>
  headers.filter(([name, value]) => PASSED_ON.test(name) && isHeaderValue(value));

/** Makes the requests of rendered pages, under the rules of any other. What pages share is fetched once in a run. */
export class Resources {
  private readonly kept = new LRUCache<string, Answer & { ms: 0 }>({
    maxSize: CACHE_CHARACTERS,
    sizeCalculation: ({ body }, name) => body.length + name.length + 500,
  });
  private readonly underWay = new Map<string, Promise<Fetched>>();
  private readonly loadingRobots = new Map<string, Promise<unknown>>();
  private readonly stopped: Signal;

  constructor(private readonly run: Run) {
    this.stopped = new Signal(run.clock);
  }

  abort(): void {
    this.stopped.ring();
  }

  async fetch(address: Address, { kind, headers }: PageRequest, page: Address): Promise<Fetched> {
    if (this.isForbidden(address)) return 'refused';
    const origin = originOf(page.key);
    const foreign = originOf(address.key) !== origin;
    const own = Object.entries(headers).filter(([name, value]) => !NOT_THE_PAGES.test(name) && isHeaderValue(value));
    const details: Details = {
      purpose: 'resource',
      accept: isHeaderValue(headers.accept) ? headers.accept : undefined,
      pageHeaders: Object.fromEntries(foreign && kind === 'data' ? [...own, ['origin', origin]] : own),
      anonymous: foreign,
    };
    const name = JSON.stringify([address.href, kind, details]);
    let coming = this.kept.get(name) ?? this.underWay.get(name);
    if (!coming) {
      coming = this.download(address, { ...details, referrer: page.href }, name, kind);
      this.underWay.set(name, coming);
    }
    return coming;
  }

  private isForbidden(address: Address): boolean {
    const { policy } = this.run;
    return policy.blockedBy(address) !== null || policy.objectionToResource(address) !== undefined;
  }

  private async download(
    address: Address,
    details: Details,
    name: string,
    kind: PageRequest['kind'],
  ): Promise<Fetched> {
    const response = await this.request(address, details).finally(() => this.underWay.delete(name));
    if (typeof response === 'string') return response;
    const { status, headers, location, body } = response;
    const origin = details.pageHeaders?.origin;
    const target = status >= 300 && status < 400 && location !== null ? toAddress(location, address.href) : null;
    // As in any browser, a page must not read of another site what that has not shared.
    if (origin && !target && !['*', origin].includes(valueOf(headers, 'access-control-allow-origin').trim()))
      return 'failed';
    const answer: Answer = {
      status,
      headers: target ? [['location', target.href]] : passedOn(headers),
      body: body?.toString('base64') ?? '',
    };
    const lasts = kind === 'code' || !/no-store/i.test(valueOf(headers, 'cache-control'));
    if (lasts && !isTransient(response)) this.kept.set(name, { ...answer, ms: 0 });
    return { ...answer, ms: Date.now() - response.startedAt };
  }

  private async request(address: Address, details: Details): Promise<FetchResponse | Shortfall> {
    const { run } = this;
    const host = hostnameOf(address.key);
    for (let tries = 0; ;) {
      if ((await run.store.views.host(host))?.parking) return 'refused';
      if (run.robots.objection(address) === 'unknown') await this.loadRobots(originOf(address.key));
      if (run.robots.objection(address) !== undefined) return 'refused';
      const result = await run.requests.sendInTurn(address, details);
      if (!result || result.kind === 'aborted') return 'refused';
      // It may be a channel that the page keeps open for news.
      if (result.kind === 'failure' && result.reason === 'timeout') return 'timeout';
      if (!isTransient(result) || ++tries > run.settings.retries || run.phase === 'stopping')
        return result.kind === 'response' ? result : 'failed';
      await this.stopped.wait(run.clock.now() + retryWaitMs(tries));
    }
  }

  private loadRobots(origin: string): Promise<unknown> {
    const loading =
      this.loadingRobots.get(origin) ?? this.run.robots.load(origin).finally(() => this.loadingRobots.delete(origin));
    this.loadingRobots.set(origin, loading);
    return loading;
  }
}
