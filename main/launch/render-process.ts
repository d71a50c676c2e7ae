import type { ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../util/package-files.ts';
import { explainFailedStart, spawnElectron } from './electron-process.ts';
import { findElectron } from './find-electron.ts';
import { RENDER_HOST_SWITCH } from './render-messages.ts';

const START_TIMEOUT_MS = 60_000;
/** With this, Linux needs no display. */
const HEADLESS = process.platform === 'linux' ? ['--ozone-platform=headless'] : [];

/** Starts Electron as a host of hidden windows, which ends when the channel closes. Rejects with a sentence. */
export async function startRenderProcess(): Promise<ChildProcess> {
  const program = process.versions.electron ? process.execPath : await findElectron(console.error);
  const scratch = mkdtempSync(join(tmpdir(), 'crawldeck-render-'));
  const args = [...HEADLESS, '--disable-gpu', packageFile(), RENDER_HOST_SWITCH + scratch];
  // Detached, so that Ctrl+C reaches only the crawler. It would take the browser's death for a fault of the pages in it.
  const { child, lastStderr } = spawnElectron(program, args, { detached: process.platform !== 'win32' });
  (child.stderr as Socket | null)?.unref();
  child.on('close', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

  const timeout = setTimeout(() => child.kill('SIGKILL'), START_TIMEOUT_MS);
  return new Promise<ChildProcess>((resolve, reject) => {
    child.once('message', () => resolve(child));
    child.on('error', (error) => reject(new Error(`Electron could not be started: ${error.message}.`)));
    child.on('exit', (code, signal) => {
      void lastStderr().then((stderr) =>
        reject(new Error(explainFailedStart(program, stderr, signal ?? `status ${code}`))),
      );
    });
  }).finally(() => clearTimeout(timeout));
}
