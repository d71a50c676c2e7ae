import { app, BrowserWindow, dialog, WebContentsView, type Session, type WebContents } from 'electron';
import type { SignInRequest } from '../../../shared/bridge.ts';
import type { Language } from '../../../shared/codes/phrases.ts';
import { describeProblem, toProblem } from '../../../shared/problem.ts';
import type { SignIn, WebStorage } from '../../../shared/sign-in.ts';
import type { WindowSetup } from '../../service/sign-in/window-network.ts';
import { labelsIn } from './labels.ts';
import type { NetworkCalls } from './service-link.ts';
import { openSiteSession, readCookies, readStorage } from './site-session.ts';
import { Toolbar, TOOLBAR_HEIGHT, type ToolbarAction } from './toolbar.ts';

const SANDBOXED = { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false, devTools: false };
const MAX_POPUPS = 3;
/** Chromium's code for a load that another one has replaced. */
const ERR_ABORTED = -3;

/** The site in a real window, under our toolbar. It has no preload, and its session ends with it. */
export class SignInWindow {
  private readonly window: BrowserWindow;
  private readonly toolbar: Toolbar;
  private readonly popups = new Set<BrowserWindow>();
  /** By host: the operator's answer on going to a private address. */
  private readonly answers = new Map<string, Promise<boolean>>();
  /** By origin. A page's storage can be read only while it is shown, and the last page may be of another origin. */
  private readonly storage = new Map<string, WebStorage>();
  private site: WebContents | undefined;
  private result: SignIn[] | null = null;

  constructor(
    parent: BrowserWindow,
    private readonly network: NetworkCalls,
    private readonly language: Language,
  ) {
    const size = { width: 1000, height: 760, minWidth: 640, minHeight: 480 };
    this.window = new BrowserWindow({ parent, ...size, show: false, webPreferences: SANDBOXED });
    this.window.removeMenu();
    this.toolbar = new Toolbar(this.window.webContents, language, (action) => this.act(action));
  }

  /** Resolves when the window closes: to null unless the operator chose to use the sign-in. */
  async run(request: SignInRequest): Promise<SignIn[] | null> {
    const closed = new Promise<void>((resolve) => this.window.once('closed', () => resolve()));
    let session: Session | undefined;
    try {
      const browser = app.userAgentFallback.replace(/ (Electron|Crawldeck)\/\S+/gi, '');
      const setup = await this.network.open({ ...request, browser });
      session = await openSiteSession(setup, (url) => this.mayOpen(url));
      this.showSite(setup, session);
      await closed;
      return this.result;
    } finally {
      for (const window of [...this.popups, this.window]) if (!window.isDestroyed()) window.destroy();
      this.site?.close();
      await Promise.allSettled([this.network.close(), session?.clearStorageData(), session?.clearAuthCache()]);
    }
  }

  focus(): void {
    this.window.focus();
  }

  private showSite(setup: WindowSetup, session: Session): void {
    const { window, toolbar } = this;
    const label = labelsIn(this.language);
    const view = new WebContentsView({ webPreferences: { ...SANDBOXED, session, safeDialogs: true } });
    const site = (this.site = view.webContents);
    const fit = (): void => {
      const { width, height } = window.getContentBounds();
      view.setBounds({ x: 0, y: TOOLBAR_HEIGHT, width, height: height - TOOLBAR_HEIGHT });
    };
    // A page that sets no colours expects white, also in the dark theme.
    view.setBackgroundColor('#fff');
    window.contentView.addChildView(view);
    window
      .on('resize', fit)
      .on('show', fit)
      .setTitle(label('title', { host: new URL(setup.url).host }));
    window.on('page-title-updated', (event) => event.preventDefault());
    this.letBrowse(site, setup);
    site.on('did-navigate', (_event, url) => toolbar.show(url));
    site.on('did-navigate-in-page', (_event, url, isMainFrame) => isMainFrame && toolbar.show(url));
    site.on('did-fail-load', (_event, code, detail, url, isMainFrame) => {
      if (isMainFrame && code !== ERR_ABORTED) toolbar.show(url, label('notLoaded', { detail }));
    });
    toolbar.show(setup.url);
    site.loadURL(setup.url).catch(() => undefined);
    window.show();
    site.focus();
  }

  /** Single sign-on leads through other hosts, and often through a pop-up. */
  private letBrowse(contents: WebContents, setup: WindowSetup): void {
    // The app's own guard, which lets a window go nowhere. The session's filter now says where this one may go.
    contents.removeAllListeners('will-frame-navigate');
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.on('dom-ready', () => void this.keepStorage(contents));
    contents.on('login', (event, _details, { isProxy }, answer) => {
      if (!isProxy) return;
      event.preventDefault();
      answer('window', setup.proxy.password);
    });
    contents.on('certificate-error', (event, url, _error, { data: pem }, answer) => {
      event.preventDefault();
      this.network.trusts({ url, pem }).then(answer, () => answer(false));
    });
    const options = { parent: this.window, autoHideMenuBar: true, webPreferences: SANDBOXED };
    contents.setWindowOpenHandler(({ url }) =>
      /^(https?:|about:blank)/.test(url) && this.popups.size < MAX_POPUPS
        ? { action: 'allow', overrideBrowserWindowOptions: options }
        : { action: 'deny' },
    );
    contents.on('did-create-window', (popup) => {
      this.popups.add(popup);
      popup.removeMenu();
      // A pop-up has no toolbar, so its title says where it is.
      popup.on('page-title-updated', (event) => event.preventDefault()).on('closed', () => this.popups.delete(popup));
      popup.webContents.on('did-navigate', (_event, url) => popup.setTitle(URL.parse(url)?.origin ?? ''));
      this.letBrowse(popup.webContents, setup);
    });
  }

  /** A private address that the operator has not named is reached only if they agree. */
  private async mayOpen(url: string): Promise<boolean> {
    const address = await this.network.privateAddressOf(url);
    if (address === null) return true;
    const { hostname: host } = new URL(url);
    const label = labelsIn(this.language);
    const ask = async (): Promise<boolean> => {
      const { response } = await dialog.showMessageBox(this.window, {
        type: 'question',
        message: label('privateHost', { host, address }),
        detail: label('privateHostDetail'),
        buttons: [label('goThere'), label('cancel')],
        ...{ defaultId: 1, cancelId: 1, noLink: true },
      });
      if (response === 0) await this.network.allowHost(url);
      return response === 0;
    };
    const answer = this.answers.get(host) ?? ask();
    this.answers.set(host, answer);
    return answer;
  }

  private async keepStorage(contents: WebContents): Promise<void> {
    for (const storage of await readStorage(contents)) this.storage.set(storage.origin, storage);
  }

  private act(action: ToolbarAction): void {
    const { site, window } = this;
    if (action === 'cancel') window.close();
    else if (action === 'back') site?.navigationHistory.goBack();
    else if (action === 'reload') {
      this.answers.clear();
      site?.reload();
    } else if (site) {
      this.takeOver(site).catch((error: unknown) => {
        if (!window.isDestroyed()) this.toolbar.show(site.getURL(), describeProblem(toProblem(error), this.language));
      });
    }
  }

  private async takeOver(site: WebContents): Promise<void> {
    for (const contents of [...[...this.popups].map(({ webContents }) => webContents), site])
      await this.keepStorage(contents);
    const secrets = { cookies: await readCookies(site.session), storage: [...this.storage.values()] };
    this.result = await this.network.takeOver({ secrets, endedAt: site.getURL() });
    this.window.close();
  }
}
