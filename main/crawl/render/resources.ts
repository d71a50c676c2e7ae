import { LRUCache } from 'lru-cache';
import type { HeaderList } from '../../../shared/urls.ts';
import type { PageRequest, RenderResponse } from '../../launch/render-messages.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf, toAddress } from '../../url/canonical.ts';
import { Signal } from '../../util/clock.ts';
import { headerValue } from '../../util/headers.ts';
import { allowsExtraRequest } from '../admission/admit.ts';
import { isHeaderValue } from '../fetch/headers.ts';
import { isTransient, type RequestDetails } from '../fetch/results.ts';
import type { FetchResponse } from '../fetch/types.ts';
import { retryWaitMs } from '../politeness/retries.ts';
import type { RenderSetup } from './setup.ts';

const MAX_CACHE_CHARS = 64 * 2 ** 20;
/** The response headers that the browser is given. The others describe the transfer, or would cause more requests. */
const FORWARDED_HEADERS = /^(?:content-(?:type|language)|x-(?!frame|content-type|dns)[\w-]+)$/;
/** Request headers that a page may not set: they are the crawler's or the browser's own. */
const RESERVED_HEADERS =
  /^(?:sec-|proxy-|if-|accept|content-|(?:host|user-agent|from|referer|origin|cookie|range|connection|te|upgrade|transfer-encoding|expect|keep-alive|trailer|priority)$)/;

/** `refused`: one of our rules forbids the request. `failed`: it got no answer. `ms` is the server's share of the wait. */
export type Fetched = (Answer & { ms: number }) | NoResponse;
type Answer = RenderResponse & { isDownload: boolean };
type NoResponse = 'refused' | 'failed' | 'timeout';

export const passedOn = (headers: HeaderList): HeaderList =>
  headers.filter(([name, value]) => FORWARDED_HEADERS.test(name) && isHeaderValue(value));

/** Makes the requests of rendered pages, under the rules of any other. What pages share is fetched once in a run. */
export class Resources {
  private readonly cache = new LRUCache<string, Answer & { ms: 0 }>({
    maxSize: MAX_CACHE_CHARS,
    sizeCalculation: ({ body }, name) => body.length + name.length + 500,
  });
  private readonly underWay = new Map<string, Promise<Fetched>>();
  private readonly stopped: Signal;

  constructor(private readonly setup: RenderSetup) {
    this.stopped = new Signal(setup.run.clock);
  }

  abort(): void {
    this.stopped.notify();
  }

  async fetch(
    address: Address & { action?: string },
    { kind, headers }: PageRequest,
    page: Address,
    isRepeat: boolean,
  ): Promise<Fetched> {
    if (!allowsExtraRequest(this.setup.run.policy, { ...address, role: 'asset', forRendering: true })) return 'refused';
    const origin = originOf(page.key);
    const foreign = originOf(address.key) !== origin;
    const { policy } = this.setup.run;
    const signIn = policy.signInAt(hostnameOf(address.key));
    const own = Object.entries(headers).filter(([name, value]) => !RESERVED_HEADERS.test(name) && isHeaderValue(value));
    const details: RequestDetails = {
      purpose: 'resource',
      accept: isHeaderValue(headers.accept) ? headers.accept : undefined,
      pageHeaders: Object.fromEntries(foreign && kind === 'data' ? [...own, ['origin', origin]] : own),
      // A browser sends the session's cookies to the site's API on another subdomain too.
      anonymous: foreign && (!signIn || signIn !== policy.signInAt(hostnameOf(page.key))),
    };
    const name = JSON.stringify([address.href, kind, details, signIn?.at]);
    // A page that asks twice expects another answer, as from a list whose position the server keeps.
    // The data of a session are not kept either: an old answer would hide its end, or outlast a new sign-in.
    const wantsFresh = isRepeat || (signIn !== undefined && kind === 'data');
    let fetched = (wantsFresh ? undefined : this.cache.get(name)) ?? this.underWay.get(name);
    if (!fetched) {
      fetched = this.download(address, { ...details, referrer: page.href }, name, kind);
      this.underWay.set(name, fetched);
    }
    return fetched;
  }

  private async download(
    address: Address,
    details: RequestDetails,
    name: string,
    kind: PageRequest['kind'],
  ): Promise<Fetched> {
    const response = await this.request(address, details).finally(() => this.underWay.delete(name));
    if (typeof response === 'string') return response;
    const { status, headers, location, body } = response;
    const origin = details.pageHeaders?.origin;
    const target = status >= 300 && status < 400 && location !== null ? toAddress(location, address.href) : null;
    // CORS: as in any browser, a page may read another origin's response only if that origin allows it.
    if (origin && !target && !['*', origin].includes(headerValue(headers, 'access-control-allow-origin')?.trim() ?? ''))
      return 'failed';
    const answer: Answer = {
      isDownload:
        /^\s*attachment/i.test(headerValue(headers, 'content-disposition') ?? '') &&
        !/json/.test(headerValue(headers, 'content-type') ?? ''),
      status,
      headers: target ? [['location', target.href]] : passedOn(headers),
      body: body?.toString('base64') ?? '',
    };
    const cacheable = kind === 'code' || !/no-store/i.test(headerValue(headers, 'cache-control') ?? '');
    if (cacheable && !isTransient(response)) this.cache.set(name, { ...answer, ms: 0 });
    return { ...answer, ms: Date.now() - response.startedAt };
  }

  private async request(address: Address, details: RequestDetails): Promise<FetchResponse | NoResponse> {
    const { run, request } = this.setup;
    for (let tries = 0; ;) {
      const result = await request(address, details);
      if (!result) return 'refused';
      // It may be a long poll that the page keeps open, so another try would only wait again.
      if (result.kind === 'failure' && result.reason === 'timeout') return 'timeout';
      if (!isTransient(result) || ++tries > run.policy.settings.retries || run.phase === 'stopping')
        return result.kind === 'response' ? result : 'failed';
      await this.stopped.wait(run.clock.now() + retryWaitMs(tries));
    }
  }
}
