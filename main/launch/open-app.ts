import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../shared/problem.ts';
import { packageFile } from '../util/package-files.ts';
import {
  electronEnvironment,
  explainFailedStart,
  hasDisplay,
  sandboxSwitches,
  WINDOW_SHOWN,
} from './electron-process.ts';
import { findElectron } from './find-electron.ts';

export type Opening = { opened: true; exitCode: number } | { opened: false; why: string };

const KEPT_STDERR_CHARACTERS = 8000;
/** Output can trail the exit, and the pipe may never close if a helper process outlives the app. */
const LAST_WORDS_MS = 200;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Opens the desktop app and waits until it is closed, or says in a sentence why it cannot be opened. */
export async function openDesktopApp(): Promise<Opening> {
  if (!hasDisplay()) return { opened: false, why: 'There is no display to open a window on.' };
  try {
    return await runApp(await findElectron((news) => console.error(news)));
  } catch (error) {
    return { opened: false, why: messageOf(error) };
  }
}

function runApp(program: string): Promise<Opening> {
  const app = spawn(program, [...sandboxSwitches(), packageFile()], {
    env: electronEnvironment(),
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let shown = false;
  let interrupted = false;
  // Chromium chatters on a healthy system too, so its words are shown only after a failure.
  let stderr = '';
  app.stderr?.on('data', (chunk) => (stderr = (stderr + chunk).slice(-KEPT_STDERR_CHARACTERS)));
  app.on('message', (message) => (shown ||= message === WINDOW_SHOWN));

  // The app saves and quits when the channel closes. Passing on a signal that it got too would kill it outright.
  const askToQuit = (): void => {
    interrupted = true;
    if (app.connected) app.disconnect();
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, askToQuit);

  return new Promise<Opening>((resolve) => {
    app.on('error', (error) => resolve({ opened: false, why: `Electron could not be started: ${error.message}.` }));
    app.on('exit', (code, signal) => {
      if (interrupted) resolve({ opened: true, exitCode: 130 });
      // With no window of its own too: it has then raised the one that was open already.
      else if (code === 0) resolve({ opened: true, exitCode: 0 });
      else void sleep(LAST_WORDS_MS).then(() => resolve(failed(signal ?? `status ${code}`)));
    });
  }).finally(() => ENDING_SIGNALS.forEach((signal) => process.off(signal, askToQuit)));

  function failed(ending: string): Opening {
    if (!shown) return { opened: false, why: explainFailedStart(program, stderr, ending) };
    console.error(`${stderr}The app ended unexpectedly (${ending}).`);
    return { opened: true, exitCode: 1 };
  }
}
