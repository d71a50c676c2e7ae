import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { runProgram } from './run-program.ts';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

/** Loading the package would start its download and block, so only its folder is looked up. */
function packageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** The program that the `electron` package has downloaded, if it has. */
export function npmElectronPath(): string | undefined {
  const folder = packageFolder();
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined;
  return join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
}

export async function downloadNpmElectron(): Promise<string> {
  const folder = packageFolder();
  if (!folder) throw new Error('the electron package is not installed');
  await runProgram(process.execPath, [join(folder, 'install.js')], DOWNLOAD_TIMEOUT_MS);
  const program = npmElectronPath();
  if (!program) throw new Error('it left no program behind');
  return program;
}
