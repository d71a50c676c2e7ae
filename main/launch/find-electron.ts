import { existsSync } from 'node:fs';
import { messageOf } from '../../shared/problem.ts';
import { condaElectronPath, installCondaElectron } from './conda-electron.ts';
import { programIn } from './electron-cache.ts';
import { downloadNpmElectron, npmElectronPath } from './npm-electron.ts';
import { whyUnsupported } from './supported-systems.ts';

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

  const unsupported = whyUnsupported();
  if (unsupported) throw new Error(unsupported);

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
