import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Searched for, since this module runs from main/util/ in tests, and from dist/ or dist/chunks/ once built.
let root = dirname(fileURLToPath(import.meta.url));
while (!existsSync(join(root, 'package.json')) && root !== dirname(root)) root = dirname(root);

/** The path of a file that ships with the app, such as `packageFile('assets', 'presets')`. */
export function packageFile(...parts: string[]): string {
  return join(root, ...parts);
}
