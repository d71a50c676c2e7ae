import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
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

interface Timing {
  cwd?: string;
  mayExitWith?: number[];
  /** Called once a second with the cost so far. */
  watch?: (cost: Cost) => void;
}

const CLOCK_TICKS_A_SECOND = 100;

/** What the child of a process has used so far, or undefined if it has none. */
function usageOfChild(parent: number): Omit<Cost, 'seconds'> | undefined {
  try {
    const pid = readFileSync(`/proc/${parent}/task/${parent}/children`, 'utf8').trim();
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .split(') ')[1]!
      .split(' ')
      .slice(11, 13)
      .map(Number);
    const kilobytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]);
    return { cpuSeconds: (user! + system!) / CLOCK_TICKS_A_SECOND, peakMb: kilobytes / 1024 };
  } catch {
    return undefined;
  }
}

/** Runs a command under GNU time. Wall time includes starting the process. */
export async function timed(command: string[], { cwd, mayExitWith = [0], watch }: Timing = {}): Promise<Cost> {
  const time = findProgram('time');
  if (!time) throw new Error('Install the Debian package "time" first.');
  const started = performance.now();
  const child = spawn(time, ['-f', 'cost %U %S %M', ...command], { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (errors = (errors + text).slice(-2000)));
  const seconds = () => (performance.now() - started) / 1000;
  const watching = setInterval(() => {
    const usage = watch && usageOfChild(child.pid!);
    if (usage) watch({ seconds: seconds(), ...usage });
  }, 1000);
  const [code] = await once(child, 'close');
  clearInterval(watching);
  if (!mayExitWith.includes(code)) throw new Error(`${command.join(' ')} failed:\n${errors}`);
  const [user, system, kilobytes] = /cost (\S+) (\S+) (\d+)\s*$/.exec(errors)!.slice(1).map(Number);
  return { seconds: seconds(), cpuSeconds: user! + system!, peakMb: kilobytes! / 1024 };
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
