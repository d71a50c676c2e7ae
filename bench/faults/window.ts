import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'node:worker_threads';
import { Library } from '../../main/store/library.ts';
import { packageFile } from '../../main/util/package-files.ts';
import type { Status } from '../../shared/progress.ts';
import { closeWindow, launchApp, type App } from '../../test/support/app.ts';
import { until, type Trial } from './trial.ts';

/** Left in Electron's main process by watch-threads.cjs. */
declare const latestThread: Worker;

/** Starts the crawl in the desktop app, disturbs it a third of the way in, and waits for its end. */
const inTheApp = (disturb: (app: App, trial: Trial) => Promise<unknown>) => async (trial: Trial) => {
  const { shape, web, library: home } = trial;
  new Library(home).changePreferences({ welcomed: true });
  const app = await launchApp({ home, args: ['-r', packageFile('test', 'support', 'watch-threads.cjs')] });
  const phase = async () => (await trial.ask<Status>('status')).phase;
  try {
    await app.service.createCrawl({ roots: web.roots, folder: trial.data, settings: { delay: 40 } });
    const pages = shape.hosts * shape.pagesPerHost;
    await trial.requests(pages / 3, { over: false });
    const isLate = web.log.length >= pages;
    await disturb(app, trial);
    await until('the crawl to finish', async () => (await sleep(1000, phase())) === 'finished');
    return isLate ? ['it was disturbed too late'] : [];
  } finally {
    await app.close();
  }
};

export const threadDies = inTheApp(({ app }) => app.evaluate(() => latestThread.terminate()));

export const rendererDies = inTheApp(({ app }) =>
  app.evaluate(({ BrowserWindow }) =>
    process.kill(BrowserWindow.getAllWindows()[0]!.webContents.getOSProcessId(), 'SIGKILL'),
  ),
);

export const windowCloses = inTheApp(async ({ app }, trial) => {
  const exited = once(app.process(), 'exit');
  await closeWindow(app, 'Stop and Quit');
  await exited;
  await trial.start(['resume']).succeeded();
});
