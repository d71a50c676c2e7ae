import type { HeaderList } from '../../../shared/urls.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import type { PageRequest, RenderResponse, Step, StepEnd } from '../../launch/render-messages.ts';
import { actionOfRequest } from '../../page/script/acting.ts';
import { COUNTER } from '../../page/script/named-files.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, toAddress, withoutFragment } from '../../url/canonical.ts';
import { registrableDomain } from '../../url/domain.ts';
import { isPost, postHref, postTarget, withoutPost } from '../../url/post.ts';
import { isAttachment } from '../assets/attachments.ts';
import { Deadline } from '../fetch/deadline.ts';
import type { Rendering } from '../read-result.ts';
import { browser } from './browser.ts';
import type { Explorer } from './explorer.ts';
import { passedOn, type Resources } from './resources.ts';
import type { RenderSetup } from './setup.ts';
import { StepReport } from './step-report.ts';

const MAX_REQUESTS = 200;
/** A page that polls asks for one path again and again, with or without a changing query. */
const MAX_REQUESTS_PER_PATH = 20;
/** Both limits grow by this with each step that brings something, so that a long list can be read to its end. */
const MAX_REQUESTS_PER_STEP = 5;
const TELEMETRY =
  /collect|track|beacon|analytic|metric|telemetry|sentry|\b(?:logs?|events?|rum|hits?|stats?|ping|cdn-cgi)\b/i;
const CONTENT_API = /graphql|\/search|\/quer(?:y|ies)/i;

const MAX_EMBEDDED = 1000;

/** Not one of the images that only tell a site or a tracker of the visit. */
function isPlainFile(address: Address): boolean {
  if (isAttachment(address)) return !COUNTER.test(address.key);
  return !address.key.includes('?') && !TELEMETRY.test(address.key) && !actionOfRequest(address.href);
}

/** One page in the browser. Its timeout is paused during its requests, since their pacing is not the page's fault. */
export class PageLoad {
  /** What it asked for and got. */
  readonly loaded = new Map<string, Address & { posted?: boolean }>();
  /** For an archive: the images, media and fonts that it asked for, which need not stand in its DOM. */
  readonly embedded = new Map<string, Address>();
  /** The keys of the pages in its frames. */
  frames: string[] = [];
  /** The first address that it wanted to POST to for its content, and might not. */
  wantsPost: string | undefined;
  dataRequests = 0;
  private readonly abandon = new AbortController();
  private readonly asked = new Map<string, number>();
  private readonly askedKeys = new Set<string>();
  private readonly url: URL;
  private deadline: Deadline | undefined;
  private timedOut = false;
  private refused: string | null = null;
  private requests = 0;
  private pending = 0;
  /** Spent on slow answers. Past one timeout the page gets no more, and is taken as it is. */
  private slowMs = 0;
  /** The DOM before the first step, which stands if a step hangs the page. */
  private firstHtml: string | undefined;
  private dataRequestsAtStep = 0;
  /** Files that the present step fetched in order to save them. */
  private downloads: string[] = [];

  constructor(
    private readonly setup: RenderSetup,
    private readonly resources: Resources,
    private readonly address: Address,
    private readonly explorer: Explorer,
  ) {
    this.url = new URL(withoutPost(address.href));
  }

  abort(): void {
    this.abandon.abort();
  }

  async render(headers: HeaderList, body: Buffer): Promise<Rendering & { html?: string }> {
    const { run, cookies } = this.setup;
    const { timeout, userAgent, acceptLanguage, maxBytes, assets } = run.policy.settings;
    const signIn = run.policy.signInAt(this.url.hostname);
    const rendered = await browser
      .render({
        page: {
          url: this.url.href,
          status: 200,
          headers: passedOn(headers),
          body: body.toString('base64'),
          cookies: cookies.forScripts(this.url),
          storage: signIn?.secrets?.storage.find(({ origin }) => origin === this.url.origin),
          userAgent: signIn?.userAgent ?? userAgent ?? DEFAULT_USER_AGENT,
          acceptLanguage,
          maxCharacters: maxBytes,
          keepsStyles: assets === 'save',
        },
        signal: this.abandon.signal,
        answer: (request) => this.answer(request),
        nextStep: (end) => this.nextStep(end),
        onStart: () => (this.deadline = new Deadline(timeout, () => this.timeOut())),
      })
      .finally(() => this.deadline?.cancel());
    if (run.phase === 'stopping') return { kind: 'aborted' };
    const html = ('html' in rendered ? rendered.html : null) ?? this.firstHtml;
    if (html !== undefined) return { kind: 'rendered', refused: this.refused, html };
    return 'detail' in rendered && !this.timedOut
      ? { kind: 'failed', reason: 'render-failed', evidence: { detail: rendered.detail } }
      : { kind: 'failed', reason: 'render-timeout', evidence: { timeout } };
  }

  private timeOut(): void {
    this.timedOut = true;
    this.abort();
  }

  private nextStep({ html, cookies, embedded, frames, report: told }: StepEnd): Step | null {
    this.firstHtml ??= html;
    if (frames) this.frames = frames.flatMap((url) => toAddress(url)?.key ?? []);
    if (this.setup.run.policy.settings.assets === 'save') this.noteEmbedded(embedded);
    this.setup.cookies.acceptFromScript(cookies ?? [], this.url);
    const { data: report } = StepReport.safeParse(told);
    if (!report) return null;
    report.caught.push(...this.downloads.splice(0).map((url) => ({ url })));
    const step = this.explorer.next(report, this.dataRequests > this.dataRequestsAtStep);
    this.dataRequestsAtStep = this.dataRequests;
    this.deadline?.restart(this.setup.run.policy.settings.timeout);
    if (this.pending > 0) this.deadline?.pause();
    return step;
  }

  private noteEmbedded(urls: string[]): void {
    for (const address of urls.flatMap((url) => toAddress(url) ?? []))
      if (this.embedded.size < MAX_EMBEDDED && isPlainFile(address)) this.embedded.set(address.key, address);
  }

  private async answer(request: PageRequest): Promise<RenderResponse | null> {
    const { run, cookies } = this.setup;
    const { url, post, kind } = request;
    const address = toAddress(post ? postHref({ url: withoutFragment(url), ...post }) : url);
    cookies.acceptFromScript(request.cookies ?? [], this.url);
    if (!address || !this.mayAsk(address)) return null;
    const isTelemetry = TELEMETRY.test(postTarget(address.href));
    if (kind === 'data' && !isTelemetry) this.dataRequests++;
    // What a press asks for is judged as strictly as where it leads, be it data or a script such as JSONP.
    const isStrict = this.firstHtml !== undefined || isPost(address.href);
    const action = isStrict ? actionOfRequest(address.href) : undefined;
    if (post && !action && !isTelemetry && !run.policy.allowsPost(address.href) && this.mayHoldContent(address))
      this.wantsPost ??= postTarget(address.href);

    const isRepeat = kind === 'data' && this.firstHtml !== undefined && this.askedKeys.has(address.key);
    this.askedKeys.add(address.key);
    if (this.pending++ === 0) this.deadline?.pause();
    const response = this.resources.fetch({ ...address, action }, request, this.address, isRepeat);
    run.track(response);
    const fetched = await response.catch(() => 'failed' as const);
    if (--this.pending === 0) this.deadline?.resume();
    const { timeout } = run.policy.settings;
    const ms = typeof fetched !== 'string' ? fetched.ms : fetched === 'timeout' ? timeout : 0;
    if (kind === 'data' && ms > timeout / 4) this.slowMs += ms;
    if (fetched === 'refused' && !post) this.refused ??= address.href;
    if (typeof fetched === 'string') return null;
    if (fetched.isDownload && this.firstHtml !== undefined) this.downloads.push(address.href);
    // An API often answers 401 or 404 by design, which is no broken asset.
    else if (!post && (fetched.status < 400 || kind === 'code')) this.loaded.set(address.key, address);
    // The operator has allowed this POST, and the saved page will ask for its answer again.
    else if (post && fetched.status < 300 && run.policy.settings.assets === 'save')
      this.loaded.set(address.key, { ...address, posted: true });
    return { ...fetched, cookies: cookies.forScripts(this.url) };
  }

  private mayHoldContent({ key }: Address): boolean {
    return (
      registrableDomain(hostnameOf(key)) === registrableDomain(this.url.hostname) || CONTENT_API.test(postTarget(key))
    );
  }

  private mayAsk({ key }: Address): boolean {
    const path = key.split('?', 1)[0] ?? key;
    const times = (this.asked.get(path) ?? 0) + 1;
    const earned = MAX_REQUESTS_PER_STEP * this.explorer.fruitfulSteps;
    if (this.slowMs >= this.setup.run.policy.settings.timeout) return false;
    if (times > MAX_REQUESTS_PER_PATH + earned || this.requests >= MAX_REQUESTS + earned) return false;
    this.requests++;
    this.asked.set(path, times);
    return true;
  }
}
