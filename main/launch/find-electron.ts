import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../shared/problem.ts';
import { condaElectronPath, installCondaElectron } from './conda-electron.ts';
import { downloadNpmElectron, npmElectronPath } from './npm-electron.ts';

export interface ElectronSource {
  name: string;
  /** Where the program is, or would be, once installed. */
  path(): string | undefined;
  install(): Promise<string>;
}

const SOURCES: ElectronSource[] = [
  { name: 'its own download', path: npmElectronPath, install: downloadNpmElectron },
  { name: 'conda-forge', path: condaElectronPath, install: installCondaElectron },
];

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
