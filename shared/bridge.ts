import type { Service } from './commands.ts';
import type { ServiceEvent } from './events.ts';
import {
  chunksOf,
  documentFileNames,
  isFolder,
  isTable,
  type ExportChunk,
  type ExportName,
  type ExportOptions,
} from './exports.ts';
import { chunksOfFile, type FileSource } from './files.ts';
import type { Reply } from './problem.ts';
import type { ReplayControl, ReplayMessage } from './replay.ts';
import { safeFileName } from './safe-file-name.ts';
import type { AccessChange, SettingsChange } from './settings.ts';
import type { SignIn } from './sign-in.ts';

/** The screens of one crawl, in the order of the sidebar. */
export const screenNames = [
  'monitor',
  'pages',
  'frontier',
  'hosts',
  'traps',
  'blacklist',
  'search',
  'changes',
  'report',
  'log',
  'settings',
] as const;
export type ScreenName = (typeof screenNames)[number];

/** What a native menu or a notification asks of the window. `crawl` is set to switch to another crawl. */
export type MenuAction =
  | { type: 'screen'; screen: ScreenName; crawl?: string }
  /** A notification that the system did not show. */
  | { type: 'notice'; text: string; screen: ScreenName; crawl: string }
  | { type: 'library' | 'new-crawl' | 'open-folder' | 'import-archives' | 'start-demo' | 'preferences' }
  | { type: 'pause-or-resume' | 'stop' | 'recrawl' | 'quick-recrawl' | 'find' | 'inspect' };

export type MenuItemId = ScreenName | Exclude<MenuAction['type'], 'screen' | 'notice'>;

export interface ExportRequest extends Partial<Omit<ExportOptions, 'what'>> {
  crawl: string;
  /** `rules` is the blacklist as text (exportRules); the rest come from exportChunk. */
  what: ExportName | 'rules';
}

/** One stored body. `name` is offered for it, once it has been made safe. */
export interface FileRequest extends FileSource {
  what: 'file';
  name: string;
}

export type SaveRequest = ExportRequest | FileRequest;

export function exportFileName(request: SaveRequest): string {
  if (request.what === 'file') return safeFileName(request.name);
  const { what, format = 'jsonl' } = request;
  if (what === 'rules') return 'blacklist.txt';
  if (isFolder(what)) return request.zip ? `${what}.zip` : what;
  return isTable(what) ? `${what}.${format}` : documentFileNames[what];
}

/** For a crawl that exists, or with the settings and credentials of one that is about to be made. */
export interface SignInRequest {
  url: string;
  crawl?: string;
  settings?: SettingsChange;
  access?: AccessChange;
}

/** The pieces of what is to be saved. */
export async function* chunksToSave(service: Service, request: SaveRequest): AsyncGenerator<ExportChunk> {
  if (request.what === 'file') return yield* chunksOfFile(service, request);
  const { crawl, what, ...options } = request;
  if (what === 'rules') return yield { ...(await service.exportRules({ crawl })), next: null };
  yield* chunksOf((cursor) => service.exportChunk({ crawl, what, ...options, cursor }));
}

/** What the window may ask of Electron's main process. */
export interface BridgeRequests {
  /** Runs a command of the service. */
  call(name: string, input: unknown): Promise<Reply>;
  /** Null if the user cancels. */
  chooseFolder(): Promise<string | null>;
  /** The paths of WARC or WACZ files. Empty if the user cancels. */
  chooseArchives(): Promise<string[]>;
  /** Asks where to save, then writes the export there. The value is the file's path, or null on cancel. */
  saveExport(request: SaveRequest, id?: string): Promise<Reply<string | null>>;
  /** Ends the export that was given this `id`. A file that it would have replaced stays as it is. */
  cancelExport(id: string): Promise<void>;
  /** Shows a crawl's folder in the file manager. */
  revealFolder(crawl: string): Promise<void>;
  /** Opens an http or https address in the system's browser, and ignores any other. */
  openOutside(url: string): Promise<void>;
  /** Opens the site in a window of its own, for the operator to log in. The value is null on cancel. */
  openSignIn(request: SignInRequest): Promise<Reply<SignIn[] | null>>;
  /** Opens, moves, steers and closes the view of a saved site. */
  controlReplay(request: ReplayControl): Promise<Reply<void>>;
  /** Disables these items of the native menu, and enables all others. */
  greyMenuItems(items: MenuItemId[]): Promise<void>;
}

/** Messages from Electron's main process. Each returns a function that ends the subscription. */
export interface BridgeSubscriptions {
  onEvent(listener: (event: ServiceEvent) => void): () => void;
  onExportProgress(listener: (progress: { id: string; bytes: number }) => void): () => void;
  onReplay(listener: (message: ReplayMessage) => void): () => void;
  onMenu(listener: (action: MenuAction) => void): () => void;
}

/** `window.crawldeck`, which exists only in the desktop app. */
export interface Bridge extends BridgeRequests, BridgeSubscriptions {
  /** Where a dropped `File` lies. Empty for one that is not on disk. */
  pathOf(file: object): string;
}

/** One IPC channel for each request and subscription. A request's arguments travel as they are. */
export const channels = {
  call: 'crawldeck:call',
  chooseFolder: 'crawldeck:choose-folder',
  chooseArchives: 'crawldeck:choose-archives',
  saveExport: 'crawldeck:save-export',
  cancelExport: 'crawldeck:cancel-export',
  revealFolder: 'crawldeck:reveal-folder',
  openOutside: 'crawldeck:open-outside',
  openSignIn: 'crawldeck:open-sign-in',
  controlReplay: 'crawldeck:control-replay',
  greyMenuItems: 'crawldeck:grey-menu-items',
  onEvent: 'crawldeck:event',
  onExportProgress: 'crawldeck:export-progress',
  onReplay: 'crawldeck:replay',
  onMenu: 'crawldeck:menu',
} as const satisfies Record<keyof BridgeRequests | keyof BridgeSubscriptions, string>;
