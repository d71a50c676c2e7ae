import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const projectFolder = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the project's folder, on this terminal, and says whether it succeeded. */
export function succeeds(program, args, options = {}) {
  return spawnSync(program, args, { cwd: projectFolder, stdio: 'inherit', ...options }).status === 0;
}

/** The program has said why it failed, so only the step is named. */
export function runOrExit(step, program, args, options) {
  if (succeeds(program, args, options)) return;
  console.error(`${step} failed.`);
  process.exit(1);
}
