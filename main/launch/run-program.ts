import { execFile } from 'node:child_process';
import { basename } from 'node:path';

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;

/** Resolves with the program's output, or rejects with a few words on why it failed. */
export function runProgram(program: string, args: string[], timeoutMs: number, env = process.env): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { env, timeout: timeoutMs, maxBuffer: MAX_OUTPUT_BYTES }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === 'ENOENT') reject(new Error(`${basename(program)} is not installed`));
      else if (error.killed) reject(new Error(`gave up after ${timeoutMs / 1000} s`));
      else reject(new Error(stderr.trim().split('\n')[0] || `${basename(program)} exited with ${error.code}`));
    });
  });
}
