// A file is replaced by writing another beside it, syncing that, and renaming it. A kill or a full disk leaves the old one.
import {
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** On Windows a rename fails like this while a virus scanner, an indexer or a reader has either file open. */
const HELD_OPEN = /^(EPERM|EACCES|EBUSY)$/;
const RENAME_WAITS_MS = [10, 20, 40, 80, 150, 300, 500, 900];
const MAX_LINKS = 40;

/** The path, and each that its symbolic links lead to, with their folders resolved. The last may not exist yet. */
export function linkChain(path: string): string[] {
  const chain: string[] = [];
  for (let next = path; chain.length < MAX_LINKS;) {
    const folder = realpathSync.native(dirname(next));
    const file = join(folder, basename(next));
    chain.push(file);
    if (!lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) break;
    next = resolve(folder, readlinkSync(file));
  }
  return chain;
}

/** What to replace, so that a symbolic link stays one. */
export function linkTarget(path: string): string {
  return linkChain(path).at(-1) ?? path;
}

/** Makes a rename outlast a power cut. Windows and some file systems cannot sync a folder. */
function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    fsyncSync((descriptor = openSync(folder, 'r')));
  } catch {
    // The file is in place all the same.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function renameIntoPlace(from: string, to: string): void {
  for (const waitMs of [...RENAME_WAITS_MS, null]) {
    try {
      renameSync(from, to);
      return syncFolder(dirname(to));
    } catch (error) {
      if (waitMs === null || !HELD_OPEN.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
}

/** The permissions of a file, or undefined if there is none. */
export function modeOf(file: string): number | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && stats.mode & 0o777;
}

/** Creates a file that has `mode` before it has any content, whatever the umask. Returns its descriptor. */
export function createFile(file: string, mode: number | undefined): number {
  const descriptor = openSync(file, 'wx', mode);
  try {
    if (mode !== undefined) fchmodSync(descriptor, mode);
  } catch {
    // FAT and some network shares have no permissions.
  }
  return descriptor;
}

/** Writes a whole file to the disk, or leaves none. */
export function writeSynced(file: string, content: string | Buffer, mode: number | undefined): void {
  rmSync(file, { force: true });
  const descriptor = createFile(file, mode);
  try {
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
  } catch (error) {
    rmSync(file, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** `.crawl.json.tmp` for `crawl.json` and `tmp`. */
export function hiddenBeside(file: string, ending: string): string {
  return join(dirname(file), `.${basename(file)}.${ending}`);
}

/** For a small file that has one writer at a time. It keeps its permissions, unless `mode` is given. */
export function replaceFile(path: string, content: string, mode?: number): void {
  const file = linkTarget(path);
  const partial = hiddenBeside(file, 'tmp');
  writeSynced(partial, content, mode ?? modeOf(file));
  try {
    renameIntoPlace(partial, file);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

export interface Backup {
  /** Only renames, so it also works on a full disk. */
  restore(): void;
  discard(): void;
}

/** Copies a small file aside. If there is no such file, `restore` deletes the one that has been made since. */
export function backUpFile(path: string): Backup {
  const file = linkTarget(path);
  const content = existsSync(file) ? readFileSync(file) : null;
  const copy = hiddenBeside(file, 'old');
  if (content) writeSynced(copy, content, modeOf(file));
  return {
    restore: () => (content ? renameIntoPlace(copy, file) : rmSync(file, { force: true })),
    discard: () => rmSync(copy, { force: true }),
  };
}
