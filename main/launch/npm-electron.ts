import { existsSync, readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { cachedElectron, cacheElectron, programIn } from './electron-cache.ts';
import { runProgram } from './run-program.ts';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
const INSTALLER_FILES = ['install.js', 'package.json', 'checksums.json'];

/** Loading the package would start its download and block, so only its manifest is read. */
function electronPackage(): { folder: string; version: string } | undefined {
  try {
    const manifest = createRequire(import.meta.url).resolve('electron/package.json');
    const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };
    return { folder: dirname(manifest), version };
  } catch {
    return undefined;
  }
}

/** The package has a copy of its own if someone ran `npx electron`. It writes path.txt once that is whole. */
export function npmElectronPath(): string | undefined {
  const found = electronPackage();
  if (!found) return undefined;
  const own = programIn(join(found.folder, 'dist'));
  return existsSync(join(found.folder, 'path.txt')) && existsSync(own) ? own : cachedElectron(found.version);
}

/** The package's installer knows the mirrors and checksums, but unpacks beside itself. So a copy of it is run. */
export async function downloadNpmElectron(): Promise<string> {
  const found = electronPackage();
  if (!found) throw new Error('the electron package is not installed');
  const { folder, version } = found;
  const dependencyFolders = createRequire(join(folder, 'install.js')).resolve.paths('@electron/get') ?? [];
  return cacheElectron(version, async (scratch) => {
    for (const file of INSTALLER_FILES) await writeFile(join(scratch, file), await readFile(join(folder, file)));
    // Unless told to, the installer ignores HTTPS_PROXY.
    const env = { ELECTRON_GET_USE_PROXY: '1', ...process.env, NODE_PATH: dependencyFolders.join(delimiter) };
    await runProgram(process.execPath, [join(scratch, 'install.js')], DOWNLOAD_TIMEOUT_MS, env);
    return join(scratch, 'dist');
  });
}
