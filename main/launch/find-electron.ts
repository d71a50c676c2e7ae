import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { messageOf } from '../../shared/problem.ts';
import { condaElectronPath, installCondaElectron } from './conda-electron.ts';
import { runProgram } from './run-program.ts';

export interface ElectronSource {
  name: string;
  /** Where the program is, or would be, once installed. */
  path(): string | undefined;
  install(): Promise<string>;
}

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
const SOURCES: ElectronSource[] = [
  { name: 'its own download', path: npmElectronPath, install: downloadNpmElectron },
  { name: 'conda-forge', path: condaElectronPath, install: installCondaElectron },
];

/** Loading the package would start its download and block, so only its folder is looked up. */
function packageFolder(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/** The program that the `electron` package has downloaded, if it has. */
function npmElectronPath(): string | undefined {
  const folder = packageFolder();
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined;
  return join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
}

async function downloadNpmElectron(): Promise<string> {
  const folder = packageFolder();
  if (!folder) throw new Error('the electron package is not installed');
  await runProgram(process.execPath, [join(folder, 'install.js')], DOWNLOAD_TIMEOUT_MS);
  const program = npmElectronPath();
  if (!program) throw new Error('it left no program behind');
  return program;
}

function programIn(folder: string): string {
  if (process.platform === 'darwin') return join(folder, 'Electron.app', 'Contents', 'MacOS', 'Electron');
  return join(folder, process.platform === 'win32' ? 'electron.exe' : 'electron');
}

/** The Electron that is on this machine already. Fetches nothing. */
export function installedElectron(sources = SOURCES): string | undefined {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const candidates = override ? [programIn(override)] : sources.map((source) => source.path());
  return candidates.find((program) => program !== undefined && existsSync(program));
}

/** The path of Electron's program, fetched first if need be. Each download is announced through `tell`. */
export async function findElectron(tell: (message: string) => void, sources = SOURCES): Promise<string> {
  const installed = installedElectron(sources);
  if (installed) return installed;

  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) throw new Error(`ELECTRON_OVERRIDE_DIST_PATH names ${override}, which holds no Electron.`);

  const failures: string[] = [];
  for (const source of sources) {
    tell(`Getting Electron from ${source.name} (about 100 MB, once)...`);
    try {
      return await source.install();
    } catch (error) {
      failures.push(`${source.name} (${messageOf(error)})`);
    }
  }
  throw new Error(`Electron could not be had from ${failures.join(' or from ')}.`);
}
