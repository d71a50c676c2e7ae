import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** Public test data, read in place from beside the checkout. */
export function conformanceFile(name: string) {
  return fileURLToPath(new URL(`../../../shared/conformance/${name}`, import.meta.url));
}

/** For `test.skipIf`. */
export const noConformanceData = !existsSync(conformanceFile('README.md'));

export function conformanceRows<Row>(name: string): Row[] {
  const lines = readFileSync(conformanceFile(name), 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
