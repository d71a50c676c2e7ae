import { app } from 'electron';
import { join, resolve } from 'node:path';
import { VERSION } from '../../shared/version.ts';
import { WINDOW_SHOWN } from '../launch/electron-process.ts';
import { RENDER_HOST_SWITCH } from '../launch/render-messages.ts';
import { packageFile } from '../util/package-files.ts';
import { declareAppProtocol, serveAppProtocol } from './app-protocol.ts';
import { Desktop } from './desktop.ts';
import { lockDownApp } from './lockdown.ts';
import { runRenderHost } from './render/host.ts';

// With the default, two names that are slow to look up would hold up all others. libuv reads it at its first task.
process.env.UV_THREADPOOL_SIZE ??= '128';

async function run(): Promise<void> {
  declareAppProtocol();
  lockDownApp();
  // Windows shows notifications only for an app with the id of its installed shortcut.
  if (process.platform === 'win32') app.setAppUserModelId('app.crawldeck');
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: VERSION,
    iconPath: packageFile('assets', 'icons', 'icon.png'),
  });

  const desktop = new Desktop();
  app.on('second-instance', () => desktop.raise());
  // On macOS, a click on the Dock's icon while the window is hidden.
  app.on('activate', () => desktop.raise());
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', (event) => {
    event.preventDefault();
    void desktop.close().finally(() => app.exit(0));
  });
  // Started by `crawldeck`, the app ends with it.
  process.on('disconnect', () => app.quit());

  await app.whenReady();
  serveAppProtocol();
  const window = await desktop.open();
  window.once('show', () => process.connected && process.send?.(WINDOW_SHOWN));
}

// Electron keeps its single-instance lock in this folder, so each library has one app.
app.setPath('userData', join(resolve(process.env.CRAWLDECK_HOME || app.getPath('userData')), 'electron'));

const renderScratch = process.argv
  .find((word) => word.startsWith(RENDER_HOST_SWITCH))
  ?.slice(RENDER_HOST_SWITCH.length);

const mcpAt = process.argv.indexOf('mcp');

// Not awaited: Electron becomes ready only after this module has finished loading.
if (mcpAt > 0) {
  void import('./mcp.ts').then(async ({ runMcp }) => app.exit(await runMcp(process.argv.slice(mcpAt + 1))));
} else if (renderScratch || app.requestSingleInstanceLock()) {
  (renderScratch ? runRenderHost(renderScratch) : run()).catch((error: unknown) => {
    console.error(error);
    app.exit(1);
  });
} else {
  app.quit();
}
