import { BrowserWindow, type Session } from 'electron';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PageRequest, PageToRender, RenderResponse } from '../../launch/render-messages.ts';
import { intercept } from './interception.ts';
import { PAGE_STATE, snapshot, type PageState } from './page-scripts.ts';

/** Our scripts run in a JavaScript world that the page cannot reach. */
const ISOLATED_WORLD_ID = 1000;
/** A page is done when it has not changed for three polls, a quarter of a second. */
const POLL_MS = 80;
const MIN_STABLE_POLLS = 3;
/** With no request under way, a page that is still changing or still empty gets this many more: about 4 s. */
const MAX_POLLS = 45;
/** Less text is a placeholder such as "Loading…". */
const MIN_CONTENT_CHARS = 40;

/** One page in a window of its own, from loading to its DOM. */
export class HiddenWindow {
  private readonly window: BrowserWindow;
  private served = false;
  private pending = 0;
  private answered = 0;
  private movedTo: string | null = null;

  constructor(
    session: Session,
    preload: string,
    private readonly page: PageToRender,
    private readonly ask: (request: PageRequest) => Promise<RenderResponse | null>,
  ) {
    session.setUserAgent(page.userAgent, page.acceptLanguage.replace(/;[^,]*/g, ''));
    this.window = new BrowserWindow({
      show: false,
      width: 1280,
      height: 1600,
      enableLargerThanScreen: true,
      webPreferences: {
        session,
        preload,
        sandbox: true,
        contextIsolation: true,
        offscreen: true,
        backgroundThrottling: false,
        disableDialogs: true,
        spellcheck: false,
        webgl: false,
        devTools: false,
      },
    });
    const contents = this.window.webContents;
    intercept(contents, (request) => this.answer(request));
    contents.setFrameRate(15);
    contents.setAudioMuted(true);
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => {
      event.preventDefault();
      if (event.isMainFrame && /^https?:/.test(event.url)) this.movedTo ??= event.url;
    });
  }

  /** The page itself comes once, from what the crawler has already fetched. */
  private async answer(request: PageRequest | 'page'): Promise<RenderResponse | null> {
    if (request === 'page') {
      const answer = this.served ? null : this.page;
      this.served = true;
      return answer;
    }
    this.pending++;
    const answer = await this.ask(request);
    this.pending--;
    if (answer) this.answered++;
    return answer;
  }

  /** Never resolves for a page that hangs: the crawler has the timeout, and then abandons the job. */
  render(): Promise<string> {
    const contents = this.window.webContents;
    return new Promise((resolve, reject) => {
      contents.on('render-process-gone', (_event, { reason }) => reject(new Error(`its process ended: ${reason}`)));
      let arrived = false;
      contents.once('did-navigate', () => {
        arrived = true;
        this.snapshotWhenStable().then(resolve, reject);
      });
      contents.on('destroyed', () => reject(new Error('it closed its window')));
      // Once the page is there, its own scripts may interrupt the loading, and that is no failure.
      contents.loadURL(this.page.url).catch((error: { code?: string }) => {
        if (!arrived) reject(new Error(error.code ?? 'it did not load'));
      });
    });
  }

  close({ hung }: { hung: boolean }): void {
    if (this.window.isDestroyed()) return;
    const processId = this.window.webContents.getOSProcessId();
    this.window.destroy();
    if (hung && processId > 0) endProcess(processId);
  }

  private async snapshotWhenStable(): Promise<string> {
    let before = '';
    let answered = 0;
    for (let stable = 0, polls = 0; stable < MIN_STABLE_POLLS && polls < MAX_POLLS; await sleep(POLL_MS)) {
      const { waiting, characters, inMenus, elements } = await this.run<PageState>(PAGE_STATE);
      const busy = this.pending > 0 || this.answered !== answered;
      const unfinished = this.movedTo === null && (waiting || characters - inMenus < MIN_CONTENT_CHARS);
      stable = busy || unfinished || before !== `${characters} ${elements}` ? 0 : stable + 1;
      if (this.answered !== answered) polls = 0;
      else if (this.pending === 0) polls++;
      before = `${characters} ${elements}`;
      answered = this.answered;
    }
    const html = await this.run<unknown>(snapshot(this.page.url, this.movedTo, this.page.maxCharacters));
    if (typeof html !== 'string') throw new Error('its DOM is too large');
    return html;
  }

  private run<Result>(code: string): Promise<Result> {
    return this.window.webContents.executeJavaScriptInIsolatedWorld(ISOLATED_WORLD_ID, [{ code }]) as Promise<Result>;
  }
}

/** A script that loops for ever keeps its process alive after the window is destroyed. */
function endProcess(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
