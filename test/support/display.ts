import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';

/** A screen for windows to open on: the user's own, or else a virtual one. `env` goes to the program that opens them. */
export async function openDisplay(): Promise<{ env: Record<string, string>; close(): void }> {
  if (process.platform !== 'linux' || process.env.DISPLAY) return { env: {}, close() {} };
  const xvfb = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp', '-noreset'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const kill = () => xvfb.kill();
  process.once('exit', kill);
  const [number] = await once(xvfb.stdio[3] as Readable, 'data', { signal: AbortSignal.timeout(30_000) });
  return {
    env: { DISPLAY: `:${String(number).trim()}` },
    close() {
      process.off('exit', kill);
      kill();
    },
  };
}
