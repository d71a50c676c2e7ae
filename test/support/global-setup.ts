import { execFileSync } from 'node:child_process';
import { skipNotices } from './needs.ts';

export function setup() {
  // Threads and the command line run from dist/, so it must match the source under test.
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}

/** Printed last, below the summary, where it is not scrolled away. */
export function teardown() {
  for (const notice of skipNotices()) console.warn(notice);
}
