import type { SignIn } from '../../shared/sign-in.ts';
import { dialog, ipcMain, shell, type BrowserWindow } from 'electron';
import { join } from 'node:path';
import { z } from 'zod';
import { channels, type BridgeRequests, type SignInRequest } from '../../shared/bridge.ts';
import { commands, serviceOver, type Dispatch } from '../../shared/commands.ts';
import { toReply } from '../../shared/problem.ts';
import { ReplayControl } from '../../shared/replay.ts';
import { APP_URL } from './app-protocol.ts';
import { rememberChoice, startFolder } from './dialog-folders.ts';
import { WindowExports } from './window-exports.ts';
import { randomUUID } from 'node:crypto';

/** The page is not trusted to keep to the bridge's types. */
type Handlers = { [Name in keyof BridgeRequests]: (...args: unknown[]) => ReturnType<BridgeRequests[Name]> };

const exportInput = commands.exportChunk.input;
const ExportRequest = exportInput.extend({ what: z.enum([...exportInput.shape.what.options, 'rules']) });
const FileRequest = commands.fileChunk.input.extend({ what: z.literal('file'), name: z.string() });
const SaveRequest = z.discriminatedUnion('what', [ExportRequest, FileRequest]);

const SignInInput = commands.createCrawl.input
  .pick({ settings: true, access: true })
  .extend({ url: z.string(), crawl: z.string().optional() });

/** Answers the bridge's requests, for the app's own page in this window and no other frame. */
export function answerBridge(
  window: BrowserWindow,
  dispatch: Dispatch,
  greyOut: (items: string[]) => void,
  signIn: (request: SignInRequest) => Promise<SignIn[] | null>,
  controlReplay: (request: ReplayControl) => Promise<void>,
): void {
  const service = serviceOver(dispatch);
  const exports = new WindowExports(window, service);
  const handlers: Handlers = {
    call: (name, input) => toReply(() => dispatch(z.string().parse(name), input)),

    async chooseFolder() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: startFolder('crawls'),
        properties: ['openDirectory', 'createDirectory'],
      });
      if (filePaths[0]) rememberChoice('crawls', filePaths[0]);
      return filePaths[0] ?? null;
    },

    async chooseArchives() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        defaultPath: startFolder('exports'),
        filters: [{ name: 'WARC, WACZ', extensions: ['warc', 'gz', 'wacz', 'zip'] }],
        properties: ['openFile', 'multiSelections'],
      });
      return filePaths;
    },

    saveExport: (given, id = randomUUID()) =>
      toReply(() => exports.save(SaveRequest.parse(given), z.string().parse(id))),

    cancelExport: async (id) => exports.cancel(z.string().parse(id)),

    async revealFolder(crawl) {
      const known = (await service.listCrawls({})).find(({ id }) => id === crawl);
      // Shown, not opened: macOS would run a folder that is named like an application.
      if (known) shell.showItemInFolder(join(known.id, 'crawl.json'));
    },

    openSignIn: (request) => toReply(() => signIn(SignInInput.parse(request))),

    controlReplay: (request) => toReply(() => controlReplay(ReplayControl.parse(request))),

    greyMenuItems: async (items) => greyOut(z.array(z.string()).parse(items)),

    async openOutside(address) {
      const url = typeof address === 'string' ? URL.parse(address) : null;
      if (url?.protocol === 'http:' || url?.protocol === 'https:') await shell.openExternal(url.href);
    },
  };
  for (const [name, handler] of Object.entries(handlers)) {
    ipcMain.handle(channels[name as keyof Handlers], ({ senderFrame }, ...args: unknown[]) => {
      const trusted = senderFrame === window.webContents.mainFrame && senderFrame.url.startsWith(APP_URL);
      if (!trusted) throw new Error('Only the app itself may ask this.');
      return handler(...args);
    });
  }
}
