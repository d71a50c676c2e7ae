import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packageFile } from '../../main/util/package-files.ts';
import { scratchFolder } from '../support/folders.ts';

/** The environment without npm's variables for this checkout, which would misdirect a nested npm. */
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_ENV$)/.test(name)),
);

export async function run(cwd: string, program: string, args: string[], env = {}) {
  const options = { cwd, env: { ...cleanEnv, ...env }, maxBuffer: 64 * 2 ** 20 };
  return (await promisify(execFile)(program, args, options)).stdout;
}

/** `npm pack` and `npm start` rebuild dist/, which other tests are using, so they run in a copy. */
export async function copyOfCheckout() {
  const copy = scratchFolder();
  const listed = await run(packageFile(), 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const files = listed.split('\0').filter((file) => file && existsSync(packageFile(file)));
  for (const file of files) cpSync(packageFile(file), join(copy, file));
  return copy;
}

/** Shows that the app opened: only the page sets `welcomed`, and only a desktop window saves `window`. */
export const preferencesIn = (home: string) => JSON.parse(readFileSync(join(home, 'preferences.json'), 'utf8'));
