import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** This module runs from main/ in tests, and from dist/ or dist/chunks/ once built. */
function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

const packageRoot = findPackageRoot();

/** The path of a file that ships with the app, such as `packageFile('assets', 'presets')`. */
export function packageFile(...parts: string[]): string {
  return join(packageRoot, ...parts);
}
