// A script may add comments or a gallery with no empty place for them in the HTML, so an archive tries more pages.
import { LRUCache } from 'lru-cache';
import { isScript } from '../../page/sniff.ts';
import type { ReadPage } from '../read-result.ts';
import type { FetchedPage } from './page-renderer.ts';

const MAX_REMEMBERED_FILES = 50_000;
/** The ways in which a script in the page itself loads a file. */
const LOADS =
  /\bnew (?:Image|Audio|FontFace|Worker)\b|\.src ?=|\bimport\(|document\.write|\.insertRule|\.createElement/g;

/** Without their queries, which may change with each view. */
const filesOf = ({ assets = [] }: ReadPage): string[] => assets.map(({ key }) => key.split('?', 1)[0] ?? key);

export class ArchiveHints {
  private readonly found = new LRUCache<string, true>({ max: MAX_REMEMBERED_FILES });

  /** Each script file of the page, and each way of loading that its own scripts use. */
  of({ plain, body }: FetchedPage): string[] {
    const scripts = filesOf(plain).filter((file) => isScript(null, file));
    return [...scripts, ...new Set(body.toString('latin1').match(LOADS))];
  }

  /** Whether the browser found a file that the HTML does not name, and that it had found in no page before. */
  foundNewFile(plain: ReadPage, rendered: ReadPage): boolean {
    const named = new Set(filesOf(plain));
    const fresh = filesOf(rendered).filter((file) => !named.has(file) && !this.found.has(file));
    for (const file of fresh) this.found.set(file, true);
    return fresh.length > 0;
  }
}
