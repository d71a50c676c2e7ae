import type { HeaderList } from '../../../shared/urls.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import type { PageRequest, RenderResponse } from '../../launch/render-messages.ts';
import type { Address } from '../../url/address.ts';
import { toAddress } from '../../url/canonical.ts';
import { Deadline } from '../fetch/deadline.ts';
import type { Rendering } from '../read-result.ts';
import { browser } from './browser.ts';
import { passedOn, type Resources } from './resources.ts';
import type { RenderSetup } from './setup.ts';

const MAX_REQUESTS = 200;
/** A page that polls asks for one path again and again, with or without a changing query. */
const MAX_REQUESTS_PER_PATH = 20;

/** One page in the browser. Its timeout is paused during its requests, since their pacing is not the page's fault. */
export class PageLoad {
  /** What it asked for and got. */
  readonly loaded = new Map<string, Address>();
  private readonly abandon = new AbortController();
  private readonly asked = new Map<string, number>();
  private deadline: Deadline | undefined;
  private timedOut = false;
  private refused: string | null = null;
  private requests = 0;
  private pending = 0;
  /** Spent on slow answers. Past one timeout the page gets no more, and is taken as it is. */
  private slowMs = 0;

  constructor(
    private readonly run: RenderSetup['run'],
    private readonly resources: Resources,
    private readonly address: Address,
  ) {}

  abort(): void {
    this.abandon.abort();
  }

  async render(headers: HeaderList, body: Buffer): Promise<Rendering & { html?: string }> {
    const { timeout, userAgent, acceptLanguage, maxBytes } = this.run.policy.settings;
    const rendered = await browser
      .render({
        page: {
          url: this.address.href,
          status: 200,
          headers: passedOn(headers),
          body: body.toString('base64'),
          userAgent: userAgent ?? DEFAULT_USER_AGENT,
          acceptLanguage,
          maxCharacters: maxBytes,
        },
        signal: this.abandon.signal,
        answer: (request) => this.answer(request),
        onStart: () => (this.deadline = new Deadline(timeout, () => this.timeOut())),
      })
      .finally(() => this.deadline?.cancel());
    if (this.run.phase === 'stopping') return { kind: 'aborted' };
    if ('html' in rendered) return { kind: 'rendered', refused: this.refused, html: rendered.html };
    return this.timedOut
      ? { kind: 'failed', reason: 'render-timeout', evidence: { timeout } }
      : { kind: 'failed', reason: 'render-failed', evidence: { detail: rendered.detail } };
  }

  private timeOut(): void {
    this.timedOut = true;
    this.abort();
  }

  private async answer(request: PageRequest): Promise<RenderResponse | null> {
    const address = toAddress(request.url);
    if (!address || !this.mayAsk(address)) return null;
    if (this.pending++ === 0) this.deadline?.pause();
    const response = this.resources.fetch(address, request, this.address);
    this.run.track(response);
    const fetched = await response.catch(() => 'failed' as const);
    if (--this.pending === 0) this.deadline?.resume();
    const { timeout } = this.run.policy.settings;
    const ms = typeof fetched !== 'string' ? fetched.ms : fetched === 'timeout' ? timeout : 0;
    if (request.kind === 'data' && ms > timeout / 4) this.slowMs += ms;
    if (fetched === 'refused') this.refused ??= address.href;
    if (typeof fetched === 'string') return null;
    // An API often answers 401 or 404 by design, which is no broken asset.
    if (fetched.status < 400 || request.kind === 'code') this.loaded.set(address.key, address);
    return fetched;
  }

  private mayAsk({ key }: Address): boolean {
    const path = key.split('?', 1)[0] ?? key;
    const times = (this.asked.get(path) ?? 0) + 1;
    if (this.slowMs >= this.run.policy.settings.timeout) return false;
    if (times > MAX_REQUESTS_PER_PATH || ++this.requests > MAX_REQUESTS) return false;
    this.asked.set(path, times);
    return true;
  }
}
