import envPaths from 'env-paths';
import { resolve } from 'node:path';

export function defaultLibraryFolder(): string {
  return resolve(process.env.CRAWLDECK_HOME || envPaths('crawldeck', { suffix: '' }).data);
}
