import { SignIns } from './sign-in/sign-ins.ts';
import { BackgroundTray } from './tray.ts';
import { app, Menu, nativeTheme, powerSaveBlocker, type BrowserWindow } from 'electron';
import { setTimeout as sleep } from 'node:timers/promises';
import { channels, type MenuAction } from '../../shared/bridge.ts';
import type { Language } from '../../shared/codes/phrases.ts';
import { serviceOver, type Dispatch } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import type { ReplayMessage } from '../../shared/replay.ts';
import { defaultPreferences, Preferences } from '../../shared/settings.ts';
import { answerBridge } from './ipc.ts';
import { applicationMenu, greyOut, showTextMenu } from './menu.ts';
import { Notifier } from './notifier.ts';
import { WindowReplay } from './replay/window-replay.ts';
import { ServiceHost } from './service-host.ts';
import { askBeforeClosing, createWindow, onWindowMoved } from './window.ts';

/** How long quitting waits for the window's bounds to be saved. */
const SAVE_TIMEOUT_MS = 3000;

/** Joins the window, the menus and the service's thread. It only relays: no crawling happens on this thread. */
export class Desktop {
  private readonly signIns = new SignIns();
  private readonly host = new ServiceHost(
    () => this.signIns.startServiceThread(),
    (event) => this.relay(event),
  );
  private readonly service = serviceOver(this.host.dispatch);
  private notifier: Notifier | undefined;
  private tray: BackgroundTray | undefined;
  private preferences = defaultPreferences;
  private menuLanguage: Language | undefined;
  private greyItems: string[] = [];
  private window: BrowserWindow | undefined;
  private sleepBlocker: number | undefined;
  private boundsSaved: Promise<unknown> | undefined;

  async open(): Promise<BrowserWindow> {
    // If the preferences cannot be read, the page meets the same problem and shows it.
    this.applyPreferences(await this.service.getPreferences({}).catch(() => defaultPreferences));
    const window = (this.window = createWindow(this.preferences.window));
    this.notifier = new Notifier(window, this.service, (action) => this.act(action));
    const replay = new WindowReplay(
      window,
      this.service,
      () => this.language,
      (message) => this.send(channels.onReplay, message),
    );
    answerBridge(
      window,
      this.dispatchForPage,
      (items) => greyOut((this.greyItems = items)),
      (request) => this.signIns.open(window, request, this.language),
      (request) => replay.control(request),
    );
    const tray = (this.tray = new BackgroundTray(window, this.service, () => this.raise()));
    this.updateTray();
    // The command line may have changed a schedule meanwhile.
    window.on('focus', () => this.updateTray());
    askBeforeClosing(
      window,
      () => this.host.crawling && !tray.isShown,
      () => this.language,
    );
    onWindowMoved(window, () => this.saveBounds(window));
    window.on('close', () => this.saveBounds(window));
    window.webContents.on('context-menu', (_event, target) => showTextMenu(this.language, target));
    return window;
  }

  raise(): void {
    if (!this.window || this.window.isDestroyed()) return;
    if (this.window.isMinimized()) this.window.restore();
    this.window.show();
  }

  /** Stops every crawl, with everything saved. */
  async close(): Promise<void> {
    await Promise.race([this.boundsSaved, sleep(SAVE_TIMEOUT_MS)]);
    await this.host.close();
  }

  private saveBounds(window: BrowserWindow): void {
    const bounds = { ...window.getNormalBounds(), maximized: window.isMaximized() };
    this.boundsSaved = this.service.setPreferences({ window: bounds }).catch(console.error);
  }

  private readonly dispatchForPage: Dispatch = async (name, input) => {
    const output = await this.host.dispatch(name, input);
    if (name === 'setPreferences') this.applyPreferences(Preferences.parse(output));
    return output;
  };

  private get language(): Language {
    return this.preferences.language ?? (app.getLocale().startsWith('ko') ? 'ko' : 'en');
  }

  private applyPreferences(preferences: Preferences): void {
    this.preferences = preferences;
    nativeTheme.themeSource = preferences.theme;
    if (this.menuLanguage === this.language) return;
    this.menuLanguage = this.language;
    Menu.setApplicationMenu(applicationMenu(this.language, (action) => this.act(action)));
    greyOut(this.greyItems);
    this.updateTray();
  }

  private updateTray(): void {
    // A library that cannot be read is reported in the window.
    this.tray?.update(this.language).catch(() => undefined);
  }

  /** A long crawl must not end with an idle computer going to sleep. The screen may still turn off. */
  private stayAwake(wanted: boolean): void {
    if (wanted) {
      this.sleepBlocker ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (this.sleepBlocker !== undefined) {
      powerSaveBlocker.stop(this.sleepBlocker);
      this.sleepBlocker = undefined;
    }
  }

  private relay(event: ServiceEvent): void {
    this.stayAwake(this.host.crawling);
    if (!this.window || this.window.isDestroyed()) return;
    this.send(channels.onEvent, event);
    if (event.type === 'library') this.updateTray();
    if (this.preferences.notifications && !this.window.isFocused()) void this.notifier?.notify(event, this.language);
  }

  private act(action: MenuAction): void {
    this.raise();
    this.send(channels.onMenu, action);
  }

  private send(channel: string, message: ServiceEvent | MenuAction | ReplayMessage): void {
    if (!this.window || this.window.isDestroyed() || this.window.webContents.isCrashed()) return;
    this.window.webContents.send(channel, message);
  }
}
