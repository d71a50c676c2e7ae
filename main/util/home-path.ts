import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const HOME_PREFIX = process.platform === 'win32' ? /^~(?=$|[\\/])/ : /^~(?=$|\/)/;

/** No shell has expanded the `~` of a form's field, or of `--data=~/x`. */
export function expandHome(path: string): string {
  return HOME_PREFIX.test(path) ? join(homedir(), path.slice(1)) : path;
}

/** The full form of a path that a person typed. */
export function resolveTypedPath(path: string): string {
  return resolve(expandHome(path));
}
