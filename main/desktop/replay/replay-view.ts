import { WebContentsView, type DownloadItem, type Input, type Session, type WebContents } from 'electron';
import { LRUCache } from 'lru-cache';
import type { Language } from '../../../shared/codes/phrases.ts';
import { describeProblem, toProblem } from '../../../shared/problem.ts';
import { MAX_KEPT_STORAGE_CHARS } from '../../../shared/replay-storage.ts';
import { replayShortcut, type ReplayMessage, type ReplayState, type StoredAnswer } from '../../../shared/replay.ts';
import { addressOfRequest, type SavedSite } from '../../replay/saved-site.ts';
import { withoutFragment } from '../../url/canonical.ts';
import { openReplaySession } from './replay-session.ts';

type Lacking = ReplayState['missing'][number];

/** A page can ask for new addresses without end. */
const MAX_MISSING = 500;
const REPORT_DELAY_MS = 50;
const WEB_PAGE = /^https?:/;
const FRAME_PAGE = /^(?:https?|about|data|blob|chrome-extension):/;
const PREFERENCES = {
  ...{ sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false, devTools: false },
  // The PDF viewer is a plug-in. An `alert` would hold up the app's own window.
  ...{ plugins: true, disableDialogs: true },
};

const FORGET_CACHES = `if (window === top && origin !== 'null')
  for (const [name, value] of Object.entries(localStorage))
    if (value.length > ${MAX_KEPT_STORAGE_CHARS}) localStorage.removeItem(name);`;

export interface ViewSetup {
  site: SavedSite;
  startUrl: string;
  language(): Language;
  send(message: ReplayMessage): void;
}

/** Shows saved pages under their own addresses. It has no preload, and its session has no network. */
export class ReplayView {
  readonly view: WebContentsView;
  private readonly contents: WebContents;
  private readonly answered = new LRUCache<string, Pick<StoredAnswer, 'url' | 'fetch' | 'at'>>({ max: 2000 });
  private readonly missing = new Map<string, Lacking>();
  private savedAt: number | null = null;
  private download: ReplayState['download'] = null;
  /** The page that is being loaded, if it turned out to be missing. */
  private missingPage: Lacking | undefined;
  private loading = '';
  private timer: NodeJS.Timeout | undefined;

  static async open(setup: ViewSetup): Promise<ReplayView> {
    const session = await openReplaySession((request) => view.respond(request));
    const view: ReplayView = new ReplayView(setup, session);
    return view;
  }

  private constructor(
    private readonly setup: ViewSetup,
    private readonly session: Session,
  ) {
    this.view = new WebContentsView({ webPreferences: { ...PREFERENCES, session } });
    // A page that sets no colours expects white, also in the dark theme.
    this.view.setBackgroundColor('#fff');
    this.contents = this.view.webContents;
    this.confine();
    this.runFirstInPages(FORGET_CACHES);
    this.watch();
  }

  go(url: string): void {
    // It fails when another load replaces it, and for a download.
    if (WEB_PAGE.test(url)) this.contents.loadURL(url).catch(() => undefined);
    this.contents.focus();
  }

  step(action: 'back' | 'forward' | 'reload'): void {
    const { contents } = this;
    if (action === 'reload') contents.reloadIgnoringCache();
    else if (action === 'back') contents.navigationHistory.goBack();
    else contents.navigationHistory.goForward();
  }

  /** Scripts and images that the page holds in memory would otherwise be those of the visit before. */
  async showVisit(visit: number | undefined): Promise<void> {
    this.setup.site.visit = visit;
    await this.session.clearCache();
    this.step('reload');
  }

  close(): void {
    clearTimeout(this.timer);
    if (!this.contents.isDestroyed()) this.contents.close();
    this.session.off('will-download', this.offerDownload);
    this.session.clearStorageData().catch(() => undefined);
  }

  private async respond(request: Request): Promise<Response> {
    const { site, startUrl, language } = this.setup;
    try {
      const asked = withoutFragment(request.url);
      const url = await addressOfRequest(asked, request);
      if (url === null) return new Response(null, { status: 405 });
      const answer = await site.answer(url);
      if (answer.kind === 'capture') this.answered.set(asked, { url: answer.url, fetch: answer.fetch, at: answer.at });
      if (answer.kind === 'redirect' && asked === this.loading) this.loading = withoutFragment(answer.location);
      const isPage = request.headers.get('accept')?.startsWith('text/html,application/xhtml+xml') === true;
      if (answer.kind === 'missing') this.noteMissing(asked, { ...answer, isPage });
      const range = request.headers.get('range');
      return await site.respond(answer, { url, range, language: language(), startHref: startUrl });
    } catch (error) {
      const headers = { 'content-type': 'text/plain; charset=utf-8' };
      return new Response(describeProblem(toProblem(error), language()), { status: 500, headers });
    }
  }

  private noteMissing(asked: string, answer: Lacking): void {
    this.answered.delete(asked);
    if (asked === this.loading) this.missingPage = answer;
    else if (this.missing.size < MAX_MISSING) this.missing.set(answer.url, answer);
    this.report();
  }

  private confine(): void {
    const { contents } = this;
    // The app's own guard, which lets a window go nowhere. Here every web address is answered from the crawl.
    contents.removeAllListeners('will-frame-navigate');
    contents.on('will-frame-navigate', (event) => {
      if (!(event.isMainFrame ? WEB_PAGE : FRAME_PAGE).test(event.url)) event.preventDefault();
    });
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.on('will-prevent-unload', (event) => event.preventDefault());
    // A link that asks for a new window is followed in this one. A pop-up that opens by itself is not.
    let wasUsed = false;
    contents.on('input-event', (_event, { type }) => (wasUsed ||= /^(?:mouseDown|rawKeyDown|touchStart)$/.test(type)));
    contents.on('did-navigate', () => (wasUsed = false));
    contents.setWindowOpenHandler(({ url }) => {
      if (wasUsed) this.go(url);
      return { action: 'deny' };
    });
  }

  /** A preload would do the same, but could reach the app. */
  private runFirstInPages(source: string): void {
    const { debugger: tools } = this.contents;
    tools.attach();
    // These fail only if the view is closed first.
    tools.sendCommand('Page.enable').catch(() => undefined);
    tools.sendCommand('Page.addScriptToEvaluateOnNewDocument', { source }).catch(() => undefined);
  }

  private watch(): void {
    const { contents } = this;
    const report = (): void => this.report();
    contents.on('did-start-navigation', ({ url, isMainFrame, isSameDocument }) => {
      if (!isMainFrame || isSameDocument) return;
      this.loading = withoutFragment(url);
      this.missingPage = undefined;
    });
    contents.on('did-navigate', (_event, url) => {
      this.missing.clear();
      if (this.missingPage) this.missing.set(this.missingPage.url, this.missingPage);
      this.savedAt = this.answered.get(withoutFragment(url))?.at ?? null;
      this.download = null;
      this.loading = '';
      report();
    });
    contents.on('did-navigate-in-page', report).on('page-title-updated', report).on('render-process-gone', report);
    contents.on('before-input-event', (event, input) => this.pressed(input) && event.preventDefault());
    this.session.on('will-download', this.offerDownload);
  }

  /** The session refuses every download. The operator may save the stored file instead. */
  private readonly offerDownload = (_event: unknown, item: DownloadItem): void => {
    const stored = this.answered.get(withoutFragment(item.getURL()));
    if (stored) this.download = { url: stored.url, fetch: stored.fetch, name: item.getFilename() };
    this.report();
  };

  /** True if the key is ours and not the page's. */
  private pressed({ type, key, code, alt, control, meta }: Input): boolean {
    if (type !== 'keyDown') return false;
    const action = replayShortcut({ key, code, alt, command: control || meta }, process.platform === 'darwin');
    if (action === 'address') this.setup.send({ key: action });
    else if (action) this.step(action);
    return action !== undefined;
  }

  private report(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const { contents, savedAt, download } = this;
      if (contents.isDestroyed()) return;
      const history = contents.navigationHistory;
      const place = { url: contents.getURL(), title: contents.getTitle(), hasCrashed: contents.isCrashed() };
      const steps = { canGoBack: history.canGoBack(), canGoForward: history.canGoForward() };
      this.setup.send({ state: { ...place, ...steps, savedAt, download, missing: [...this.missing.values()] } });
    }, REPORT_DELAY_MS);
  }
}
