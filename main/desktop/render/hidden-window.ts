import { BrowserWindow, type Session } from 'electron';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, PageRequest, PageToRender } from '../../launch/render-messages.ts';
import { intercept } from './interception.ts';
import { GLANCE, snapshot, type Glance } from './page-scripts.ts';

const OWN_WORLD = 1000;
const GLANCE_MS = 80;
const CALM_GLANCES = 3;
/** With no request under way, a page that is still changing or still empty gets this many more. */
const MOST_GLANCES = 45;
const EMPTY_CHARACTERS = 40;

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
    private readonly ask: (request: PageRequest) => Promise<Answer | null>,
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
  private async answer(request: PageRequest | 'page'): Promise<Answer | null> {
    if (request === 'page') return this.served ? null : ((this.served = true), this.page);
    this.pending++;
    const answer = await this.ask(request);
    this.pending--;
    if (answer) this.answered++;
    return answer;
  }

  /** Never settles for a page that hangs: the crawler keeps the time. */
  render(): Promise<string> {
    const contents = this.window.webContents;
    return new Promise((resolve, reject) => {
      contents.on('render-process-gone', (_event, { reason }) => reject(new Error(`its process ended: ${reason}`)));
      let arrived = false;
      contents.once('did-navigate', () => {
        arrived = true;
        this.watch().then(resolve, reject);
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

  private async watch(): Promise<string> {
    let before = '';
    let answered = 0;
    for (let calm = 0, glances = 0; calm < CALM_GLANCES && glances < MOST_GLANCES; await sleep(GLANCE_MS)) {
      const { waiting, characters, framing, elements } = await this.run<Glance>(GLANCE);
      const busy = this.pending > 0 || this.answered !== answered;
      const unfinished = this.movedTo === null && (waiting || characters - framing < EMPTY_CHARACTERS);
      calm = busy || unfinished || before !== `${characters} ${elements}` ? 0 : calm + 1;
      if (this.answered !== answered) glances = 0;
      else if (this.pending === 0) glances++;
      before = `${characters} ${elements}`;
      answered = this.answered;
    }
    const html = await this.run<unknown>(snapshot(this.page.url, this.movedTo, this.page.maxCharacters));
    if (typeof html !== 'string') throw new Error('its DOM is too large');
    return html;
  }

  private run<Result>(code: string): Promise<Result> {
    return this.window.webContents.executeJavaScriptInIsolatedWorld(OWN_WORLD, [{ code }]) as Promise<Result>;
  }
}

/** A script that loops keeps its process from hearing that the window is gone. */
function endProcess(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
