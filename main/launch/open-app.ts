import { once } from 'node:events';
import { messageOf } from '../../shared/problem.ts';
import { packageFile } from '../util/package-files.ts';
import { explainFailedStart, hasDisplay, spawnElectron, WINDOW_SHOWN } from './electron-process.ts';
import { findElectron } from './find-electron.ts';

type LaunchResult = { opened: true; exitCode: number } | { opened: false; why: string };

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Opens the desktop app and waits until it is closed, or says in a sentence why it cannot be opened. */
export async function openDesktopApp(): Promise<LaunchResult> {
  if (!hasDisplay()) return { opened: false, why: 'There is no display to open a window on.' };
  try {
    return await runApp(await findElectron(console.error));
  } catch (error) {
    return { opened: false, why: messageOf(error) };
  }
}

async function runApp(program: string): Promise<LaunchResult> {
  const { child, lastStderr } = spawnElectron(program, [packageFile()]);
  let shown = false;
  let interrupted = false;
  child.on('message', (message) => (shown ||= message === WINDOW_SHOWN));

  // The app saves and quits when the channel closes. Passing on a signal that it got too would kill it outright.
  const askToQuit = (): void => {
    interrupted = true;
    if (child.connected) child.disconnect();
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, askToQuit);

  try {
    const [code, signal] = (await once(child, 'exit')) as [number | null, string | null];
    if (interrupted) return { opened: true, exitCode: 130 };
    // Also with no window shown: a second instance raises the first one's window, and ends.
    if (code === 0) return { opened: true, exitCode: 0 };
    const [ending, stderr] = [signal ?? `status ${code}`, await lastStderr()];
    if (!shown) return { opened: false, why: explainFailedStart(program, stderr, ending) };
    console.error(`${stderr}The app ended unexpectedly (${ending}).`);
    return { opened: true, exitCode: 1 };
  } catch (error) {
    return { opened: false, why: `Electron could not be started: ${messageOf(error)}.` };
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, askToQuit);
  }
}
