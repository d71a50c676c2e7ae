import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../util/package-files.ts';
import { electronEnvironment, explainFailedStart, sandboxSwitches } from './electron-process.ts';
import { findElectron } from './find-electron.ts';
import { RENDER_HOST_SWITCH } from './render-messages.ts';

const START_TIMEOUT_MS = 60_000;
const KEPT_STDERR_CHARACTERS = 8000;
/** Output can trail the exit. */
const LAST_WORDS_MS = 200;
/** With this, Linux needs no display. */
const HEADLESS = process.platform === 'linux' ? ['--ozone-platform=headless'] : [];

/** Starts Electron as a host of hidden windows, which ends when the channel closes. Rejects with a sentence. */
export async function startRenderProcess(): Promise<ChildProcess> {
  const program = process.versions.electron ? process.execPath : await findElectron((news) => console.error(news));
  const scratch = mkdtempSync(join(tmpdir(), 'crawldeck-render-'));
  const switches = [...sandboxSwitches(), ...HEADLESS, '--disable-gpu'];
  const child = spawn(program, [...switches, packageFile(), RENDER_HOST_SWITCH + scratch], {
    env: electronEnvironment(),
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    // Ctrl+C is for the crawler, which must not take the browser's end for a fault of the pages in it.
    detached: process.platform !== 'win32',
  });
  let stderr = '';
  child.stderr?.on('data', (chunk) => (stderr = (stderr + chunk).slice(-KEPT_STDERR_CHARACTERS)));
  (child.stderr as Socket | null)?.unref();
  child.on('close', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

  const tooLate = setTimeout(() => child.kill('SIGKILL'), START_TIMEOUT_MS);
  return new Promise<ChildProcess>((resolve, reject) => {
    child.once('message', () => resolve(child));
    child.on('error', (error) => reject(new Error(`Electron could not be started: ${error.message}.`)));
    child.on('exit', (code, signal) => {
      const explain = (): void => reject(new Error(explainFailedStart(program, stderr, signal ?? `status ${code}`)));
      setTimeout(explain, LAST_WORDS_MS);
    });
  }).finally(() => clearTimeout(tooLate));
}
