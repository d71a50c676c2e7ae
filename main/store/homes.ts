import { resolve } from 'node:path';
import { CrawlFolder } from './crawl-folder.ts';
import type { CrawlHome } from './crawl-home.ts';

/** Finds a crawl's home by its id, or by what the operator typed for it. */
export class Homes {
  idOf(location: string): string {
    return resolve(location);
  }

  of(location: string): CrawlHome {
    return new CrawlFolder(location);
  }
}
