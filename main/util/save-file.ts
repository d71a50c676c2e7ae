import { randomBytes } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  createWriteStream,
  fsync,
  readdirSync,
  rmSync,
  statSync,
  writeFile,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { explainWriteError } from './file-errors.ts';
import { createFile, linkChain, linkTarget, modeOf, renameIntoPlace } from './replace-file.ts';

type Pieces = AsyncIterable<string | Buffer>;

/** Where `/dev/stdout` and a shell's `>(command)` lead. */
const DESCRIPTOR = /^\/(?:dev|proc\/\d+(?:\/task\/\d+)?)\/fd\/(\d+)$/;
/** Windows' null device and named pipes. */
const WINDOWS_DEVICE = /^\\\\\.\\|(^|[\\/])nul$/i;
const PARTIAL = /\.(\d+)-[\da-f]{8}\.partial$/;
/** Leaves room for the ending within the 255 bytes of a name, even in Hangul. */
const MAX_STEM_CHARS = 50;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

export function permits(path: string, access: number): boolean {
  try {
    accessSync(path, access);
    return true;
  } catch {
    return false;
  }
}

/** A new name for an unfinished file or folder. What killed processes have left of the same file is deleted. */
export function partialIn(folder: string, file: string): string {
  const stem = [...basename(file)].slice(0, MAX_STEM_CHARS).join('');
  for (const name of permits(folder, constants.R_OK) ? readdirSync(folder) : []) {
    const left = PARTIAL.exec(name);
    if (left && name === stem + left[0] && !isAlive(Number(left[1])))
      rmSync(join(folder, name), { force: true, recursive: true });
  }
  return join(folder, `${stem}.${process.pid}-${randomBytes(4).toString('hex')}.partial`);
}

async function replaceWhole(file: string, pieces: Pieces, signal: AbortSignal | undefined): Promise<void> {
  const mode = modeOf(file);
  // A rename would replace a read-only file too.
  if (mode !== undefined) accessSync(file, constants.W_OK);
  // A writable file in a folder that takes no new ones can only be copied over, once the content is whole.
  const beside = mode === undefined || permits(dirname(file), constants.W_OK);
  const partial = partialIn(beside ? dirname(file) : tmpdir(), file);
  const descriptor = createFile(partial, beside ? mode : 0o600);
  const discard = (): void => rmSync(partial, { force: true });
  // At once, since the process may be about to end.
  signal?.addEventListener('abort', discard);
  try {
    try {
      for await (const piece of pieces) {
        signal?.throwIfAborted();
        await promisify(writeFile)(descriptor, piece);
      }
      await promisify(fsync)(descriptor);
    } finally {
      closeSync(descriptor);
    }
    signal?.throwIfAborted();
    if (beside) renameIntoPlace(partial, file);
    else await pipeline(createReadStream(partial), createWriteStream(file));
  } finally {
    signal?.removeEventListener('abort', discard);
    discard();
  }
}

/** A pipe, a device or an open descriptor is written to as it is: a rename would put a file in its place. */
function openStream(path: string): NodeJS.WritableStream | undefined {
  if (process.platform === 'win32' && WINDOWS_DEVICE.test(path)) return createWriteStream(path);
  const descriptor = linkChain(path).flatMap((step) => DESCRIPTOR.exec(step)?.[1] ?? [])[0];
  if (descriptor === '1') return process.stdout;
  if (descriptor === '2') return process.stderr;
  if (descriptor !== undefined) return createWriteStream(path, { flags: 'a' });
  return statSync(path, { throwIfNoEntry: false })?.isFile() === false ? createWriteStream(path) : undefined;
}

/** Writes a file of any size. One that is there is replaced only by the whole, and not at all if `signal` is aborted. */
export async function saveFile(path: string, pieces: Pieces, signal?: AbortSignal): Promise<void> {
  try {
    const stream = openStream(path);
    await (stream ? pipeline(pieces, stream, { signal }) : replaceWhole(linkTarget(path), pieces, signal));
  } catch (error) {
    // Other errors come from whatever makes the pieces.
    throw (error as NodeJS.ErrnoException).syscall ? explainWriteError(error, path) : error;
  }
}
