// An export of many files is written aside, and moved into its folder once it is whole.
import {
  closeSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { ExportChunk } from '../../shared/exports.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { explainWriteError } from './file-errors.ts';
import { linkTarget, renameIntoPlace } from './replace-file.ts';
import { partialIn, permits } from './save-file.ts';

/** What a file manager leaves in any folder that it has shown. */
const LITTER = /(?:^|\/)(?:\.DS_Store|Thumbs\.db|desktop\.ini|\._[^/]*)$/;
const UNSAFE_PATH = /[\\:\0]|(?:^|\/)[. ]*(?:\/|$)/;
const REMOVAL = { recursive: true, force: true, maxRetries: 3 };

const topOf = (path: string): string => path.split('/', 1)[0] ?? path;
const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** What stands in the folder already. Only files that an earlier export of the same kind has listed may be replaced. */
class Destination {
  private readonly listed: Set<string>;
  /** The names at the top that the earlier export or the new one uses. All others are left alone. */
  readonly names = new Set<string>();

  constructor(
    readonly folder: string,
    list: string,
  ) {
    const text = existsSync(join(folder, list)) ? readFileSync(join(folder, list), 'utf8') : '';
    const paths = text.split(/\r?\n/).filter((path) => !UNSAFE_PATH.test(path));
    this.listed = new Set([list, ...paths]);
    for (const path of this.listed) this.claim(topOf(path));
  }

  claim(name: string): void {
    if (!this.names.has(name)) this.check(name);
    this.names.add(name);
  }

  check(path: string): void {
    const found = lstatSync(join(this.folder, path), { throwIfNoEntry: false });
    if (found?.isDirectory()) for (const name of readdirSync(join(this.folder, path))) this.check(`${path}/${name}`);
    else if (found && !this.listed.has(path.normalize('NFC')) && !LITTER.test(path))
      throw new CrawldeckError('folder-has-other-files', { folder: this.folder, file: path });
  }
}

/** Makes all the renames or none. They take no turn of the event loop, so a cancel cannot come between them. */
function renameAll(renames: [from: string, to: string][]): void {
  const done: typeof renames = [];
  try {
    for (const rename of renames) {
      renameIntoPlace(...rename);
      done.unshift(rename);
    }
  } catch (error) {
    for (const [from, to] of done) renameSync(to, from);
    throw error;
  }
}

async function writeFiles(
  chunks: AsyncIterable<ExportChunk>,
  folder: string,
  onFile: (path: string) => void,
  signal?: AbortSignal,
): Promise<void> {
  let open: { path: string; descriptor: number } | undefined;
  try {
    for await (const { files = [] } of chunks) {
      signal?.throwIfAborted();
      for (const { path, base64 } of files) {
        if (open?.path !== path) {
          if (open) closeSync(open.descriptor);
          open = undefined;
          if (UNSAFE_PATH.test(path)) throw new Error(`An export named a file outside its folder: ${path}`);
          onFile(path);
          mkdirSync(dirname(join(folder, path)), { recursive: true });
          open = { path, descriptor: openSync(join(folder, path), 'wx') };
        }
        writeFileSync(open.descriptor, Buffer.from(base64, 'base64'));
      }
    }
  } finally {
    if (open) closeSync(open.descriptor);
  }
}

async function replaceFiles(
  folder: string,
  kind: string,
  chunks: AsyncIterable<ExportChunk>,
  signal?: AbortSignal,
): Promise<void> {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found && !found.isDirectory()) throw new CrawldeckError('folder-unwritable', { folder, detail: 'it is a file' });
  const list = `.crawldeck-${kind}`;
  const destination = new Destination(folder, list);
  const parent = dirname(folder);
  // A rename cannot cross from one disk to another.
  const beside = !found || (permits(parent, constants.W_OK) && statSync(parent).dev === found.dev);
  const partial = partialIn(beside ? parent : folder, folder);
  const [fresh, old] = [join(partial, 'new'), join(partial, 'old')];
  const discard = (): void => rmSync(partial, REMOVAL);
  // At once, since the process may be about to end.
  signal?.addEventListener('abort', discard);
  try {
    for (const each of [fresh, old]) mkdirSync(each, { recursive: true });
    const paths: string[] = [];
    await writeFiles(chunks, fresh, (path) => (destination.claim(topOf(path)), paths.push(path)), signal);
    signal?.throwIfAborted();
    writeFileSync(join(fresh, list), `${paths.join('\n')}\n`);
    if (!exists(folder)) return renameIntoPlace(fresh, folder);
    // Someone may have added a file while the export ran.
    for (const name of destination.names) destination.check(name);
    const moves = (from: string, to: string): [string, string][] =>
      [...destination.names].flatMap((name) => (exists(join(from, name)) ? [[join(from, name), join(to, name)]] : []));
    renameAll([...moves(folder, old).reverse(), ...moves(fresh, folder)]);
  } finally {
    signal?.removeEventListener('abort', discard);
    discard();
  }
}

/**
 * Writes an export of this `kind` into a folder, in place of an earlier one. Nothing there changes unless the new one
 * is whole, and a file that no such export wrote is never replaced or deleted.
 */
export async function saveFolder(
  path: string,
  kind: string,
  chunks: AsyncIterable<ExportChunk>,
  signal?: AbortSignal,
): Promise<void> {
  try {
    if (!exists(path)) mkdirSync(dirname(resolve(path)), { recursive: true });
    await replaceFiles(linkTarget(resolve(path)), kind, chunks, signal);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? explainWriteError(error, path) : error;
  }
}
