// Electron is kept in the user's cache, since after `sudo npm install -g` the user cannot write to any package's folder.
import envPaths from 'env-paths';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';

export function programIn(folder: string): string {
  if (process.platform === 'darwin') return join(folder, 'Electron.app', 'Contents', 'MacOS', 'Electron');
  return join(folder, process.platform === 'win32' ? 'electron.exe' : 'electron');
}

function cacheFolder(version: string): string {
  return join(envPaths('crawldeck', { suffix: '' }).cache, `electron-${version}`);
}

export const cachedElectron = (version: string): string => programIn(cacheFolder(version));

/** `unpack` works in a scratch folder and returns where in it Electron is. Resolves with the program's path. */
export async function cacheElectron(version: string, unpack: (scratch: string) => Promise<string>): Promise<string> {
  const destination = cacheFolder(version);
  const program = programIn(destination);
  await mkdir(dirname(destination), { recursive: true });
  const scratch = await mkdtemp(`${destination}-partial-`);
  try {
    const unpacked = await unpack(scratch);
    if (!existsSync(programIn(unpacked))) throw new Error('it left no program behind');
    // A cache cleaner may have taken the program and left the folder.
    if (!existsSync(program)) await rm(destination, { recursive: true, force: true });
    // One rename, so that an interrupted install is never taken for a whole one.
    await rename(unpacked, destination).catch((error: unknown) => {
      const anotherProcessWon = existsSync(program);
      if (!anotherProcessWon) throw error;
    });
    return program;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
