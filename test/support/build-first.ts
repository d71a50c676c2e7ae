import { execFileSync } from 'node:child_process';

/** Threads and the command line run from dist/, so it must match the source under test. */
export default function buildFirst() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}
