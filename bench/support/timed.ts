import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../main/util/package-files.ts';
import { findProgram } from '../../scripts/system-packages.js';

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
}

export const crawldeckCommand = (...args: string[]) => [process.execPath, packageFile('dist', 'cli.js'), ...args];

/** Runs a command under GNU time. Wall time includes starting the process. */
export async function timed(command: string[], { cwd = process.cwd(), mayExitWith = [0] } = {}): Promise<Cost> {
  const time = findProgram('time');
  if (!time) throw new Error('Install the Debian package "time" first.');
  const started = performance.now();
  const child = spawn(time, ['-f', 'cost %U %S %M', ...command], { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (errors = (errors + text).slice(-2000)));
  const [code] = await once(child, 'close');
  if (!mayExitWith.includes(code)) throw new Error(`${command.join(' ')} failed:\n${errors}`);
  const [user, system, kilobytes] = /cost (\S+) (\S+) (\d+)\s*$/.exec(errors)!.slice(1).map(Number);
  return { seconds: (performance.now() - started) / 1000, cpuSeconds: user! + system!, peakMb: kilobytes! / 1024 };
}

export async function inScratch<Result>(work: (folder: string) => Promise<Result>) {
  const folder = mkdtempSync(join(tmpdir(), 'crawldeck-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export const folderBytes = (folder: string) =>
  readdirSync(folder).reduce((bytes, file) => bytes + statSync(join(folder, file)).size, 0);

export const rounded = (value: number, digits = 1) => Number(value.toFixed(digits));

export const median = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1]!;
