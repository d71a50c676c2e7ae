import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packageFile } from '../../main/util/package-files.ts';

/** Public test data that is not part of this repository. docs/development.md lists it. */
export const conformanceFolder = resolve(process.env.CONFORMANCE_DIR || packageFile('..', 'shared', 'conformance'));

export const conformanceFile = (name: string) => join(conformanceFolder, name);

/** For `test.skipIf`. The end of the run then says what is missing. */
export const noConformanceData = !existsSync(conformanceFolder);

export function conformanceRows<Row>(name: string): Row[] {
  const lines = readFileSync(conformanceFile(name), 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
