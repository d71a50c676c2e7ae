import { BrowserWindow, type Session } from 'electron';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PageRequest, PageToRender, RenderResponse, Step, StepEnd } from '../../launch/render-messages.ts';
import { intercept } from './interception.ts';
import { PAGE_STATE, pageTools, STORAGE_CHANNEL, type PageState } from './page-scripts.ts';
import { WindowCookies } from './window-cookies.ts';

/** Our scripts run in a JavaScript world that the page cannot reach. */
const ISOLATED_WORLD_ID = 1000;
/** A handler of `error` may ask for another image without end. */
const MAX_NOTED = 1000;
/** A page is done when it has not changed for this many polls. */
const MIN_STABLE_POLLS = 3;
/**
 * With no request under way, a page that is still changing or still empty gets `maxPolls` more: about 4 s.
 * Less text than `minContentChars` is a placeholder such as "Loading…". A step may be one of a hundred, so it does not
 * wait long for a page that never stands still.
 */
const WAITS = {
  load: { pollMs: 80, maxPolls: 45, maxChangingPolls: Infinity, minContentChars: 40 },
  step: { pollMs: 30, maxPolls: 110, maxChangingPolls: 10, minContentChars: -Infinity },
};

/** The crawler's side of a job. */
export interface Crawler {
  ask(request: PageRequest): Promise<RenderResponse | null>;
  nextStep(end: StepEnd): Promise<Step | null>;
}

/** One page in a window of its own, from loading to its DOM. */
export class HiddenWindow {
  private readonly window: BrowserWindow;
  private readonly cookies: WindowCookies;
  private served = false;
  private pending = 0;
  private answered = 0;
  private movedTo: string | null = null;
  private readonly embedded: string[] = [];
  private readonly frames: string[] = [];
  /** Where frames were sent during the present step. Null while the page loads. */
  private framesAsked: string[] | null = null;

  constructor(
    session: Session,
    preload: string,
    private readonly page: PageToRender,
    private readonly crawler: Crawler,
  ) {
    this.cookies = new WindowCookies(session, page.url);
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
    const note = (list: string[], url: string): void => void (list.length < MAX_NOTED && list.push(url));
    intercept(
      contents,
      (request) => this.answer(request),
      (url) => note(this.embedded, url),
    );
    contents.ipc.on(STORAGE_CHANNEL, (event) => {
      event.returnValue = page.storage && event.senderFrame?.origin === page.storage.origin ? page.storage : null;
    });
    contents.setFrameRate(30);
    contents.setAudioMuted(true);
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-frame-navigate', (event) => {
      event.preventDefault();
      if (!/^https?:/.test(event.url)) return;
      if (this.framesAsked) this.framesAsked.push(event.url);
      else if (event.isMainFrame) this.movedTo ??= event.url;
      else note(this.frames, event.url);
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
    // What a press sets, such as a choice of language, must not change the rest of the crawl.
    const cookies = this.framesAsked ? [] : await this.cookies.takeNew();
    const answer = await this.crawler.ask({ ...request, cookies });
    await this.cookies.give(answer?.cookies);
    this.pending--;
    if (answer) this.answered++;
    return answer;
  }

  /** Never resolves for a page that hangs: the crawler has the timeout, and then abandons the job. */
  async render(): Promise<string | null> {
    await this.cookies.give(this.page.cookies);
    const contents = this.window.webContents;
    return new Promise((resolve, reject) => {
      contents.on('render-process-gone', (_event, { reason }) => reject(new Error(`its process ended: ${reason}`)));
      let arrived = false;
      contents.once('did-navigate', () => {
        arrived = true;
        this.explore().then(resolve, reject);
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

  /** Null if the steps that the crawler chose have added nothing to the DOM that it was sent first. */
  private async explore(): Promise<string | null> {
    await this.waitUntilStable('load');
    await this.run(pageTools(this.page));
    const html = await this.run<unknown>(`crawldeck.firstHtml(${JSON.stringify(this.movedTo)})`);
    if (typeof html !== 'string') throw new Error('its DOM is too large');
    const report = this.movedTo ? null : { controls: await this.run('crawldeck.findControls()') };
    const endStep = (end: Omit<StepEnd, 'embedded'>): Promise<Step | null> =>
      this.crawler.nextStep({ ...end, embedded: this.embedded.splice(0) });
    let step = await endStep({ html, cookies: await this.cookies.takeNew(), report, frames: this.frames });
    this.framesAsked = [];
    while (step) step = await endStep({ report: await this.take(step, this.framesAsked) });
    return this.run<string | null>('crawldeck.lastHtml()');
  }

  private async take({ press }: Step, framesAsked: string[]): Promise<unknown> {
    framesAsked.length = 0;
    const hasLed = await this.run<boolean>(press === null ? 'crawldeck.scrollOn()' : `crawldeck.press(${press})`);
    if (!hasLed) await this.waitUntilStable('step');
    if (!hasLed && (await this.run('crawldeck.returnToRoute()'))) await this.waitUntilStable('step');
    const report = await this.run<{ caught: unknown[] }>(`crawldeck.endStep(${press}, ${hasLed})`);
    // A download often goes to a hidden frame. One that loads on scrolling is an advertisement or a player.
    if (press !== null) report.caught.push(...framesAsked.map((url) => ({ url })));
    return report;
  }

  private async waitUntilStable(after: keyof typeof WAITS): Promise<void> {
    const { pollMs, maxPolls, maxChangingPolls, minContentChars } = WAITS[after];
    let before = '';
    let answered = this.answered;
    for (let stable = 0, polls = 0, changing = 0; stable < MIN_STABLE_POLLS && polls < maxPolls; await sleep(pollMs)) {
      const { waiting, characters, inMenus, elements } = await this.run<PageState>(PAGE_STATE);
      const busy = this.pending > 0 || this.answered !== answered;
      const unfinished = this.movedTo === null && (waiting || characters - inMenus < minContentChars);
      const isChanging = before !== `${characters} ${elements}` && ++changing <= maxChangingPolls;
      stable = busy || unfinished || isChanging ? 0 : stable + 1;
      if (this.answered !== answered) polls = changing = 0;
      else if (this.pending === 0) polls++;
      before = `${characters} ${elements}`;
      answered = this.answered;
    }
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
