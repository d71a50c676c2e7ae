import { defaultLibraryFolder } from './library-folder.ts';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { CrawldeckError } from '../../shared/problem.ts';
import { linkChain } from './replace-file.ts';

/** What Crawldeck keeps in a crawl's folder, finished or not. */
export const CRAWL_FILES =
  /^\.?(crawl\.db(-wal|-shm|-journal)?|(crawl|access|site-cookies|writer)\.json(\.tmp|\.old)?|writer\.lock|report\.cache(\.tmp)?)$|^\.crawl\.new$/;
const LIBRARY_FILES = /^((library|preferences|blacklist)\.json|library\.lock)$/;

function isOwnFile(file: string, library: string): boolean {
  // On Windows and macOS, Crawl.DB is the same file.
  const [folder, name] = [dirname(file), basename(file).toLowerCase()];
  if (CRAWL_FILES.test(name)) return ['crawl.db', 'writer.lock'].some((mark) => existsSync(join(folder, mark)));
  return LIBRARY_FILES.test(name) && existsSync(library) && folder === realpathSync.native(library);
}

/** Throws if writing to `path` would replace a file of any crawl or of the library, through whatever links. */
export function refuseOwnFile(path: string): void {
  const library = defaultLibraryFolder();
  if (existsSync(dirname(path)) && linkChain(path).some((file) => isOwnFile(file, library)))
    throw new CrawldeckError('own-file', { file: path });
}
