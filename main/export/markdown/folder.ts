// `export markdown`: a file for each page, linked to each other, then an index of them and all of them in one file.
import { setImmediate } from 'node:timers/promises';
import { rowsOf } from '../../model/paging.ts';
import { compress, decompress } from '../../util/compression.ts';
import { FileNames, relativeUrl } from '../file-names.ts';
import type { ExportedFile } from '../many-files.ts';
import { PageFinder } from './links.ts';
import { FULL_FILE, headOf, INDEX_FILE, indexEntry, indexOf, type IndexEntry } from './llms-txt.ts';
import type { ContentSource } from './storage.ts';
import { markdownFile, readPage, type StoredPage } from './stored-page.ts';

const PAGES_PER_READ = 2000;
/** Pages wait for `llms-full.txt` compressed, up to this much. The rest are read a second time. */
const MAX_WAITING_BYTES = 64 * 2 ** 20;
/** A document keeps its ending, so that `notice.hwp` and `notice.pdf` stay apart. */
const PAGE_ENDING = /^\.(?:[sx]?html?|markdown)$/i;

/** By key. Every page has its name before the first is written, since that may link to the last. */
async function pathsOf({ views, policy }: ContentSource): Promise<Map<string, string>> {
  const names = new FileNames([INDEX_FILE, FULL_FILE]);
  const paths = new Map<string, string>();
  for await (const { key, url } of rowsOf((after) => views.keptPages(after, PAGES_PER_READ))) {
    if (policy.blockedBy({ key, href: url }) === null) paths.set(key, names.add(key, '.md', PAGE_ENDING));
  }
  return paths;
}

async function pageAt(source: ContentSource, key: string): Promise<StoredPage | null> {
  // Lets other queries on this thread run.
  await setImmediate();
  const row = await source.views.url(key);
  return row && row.state !== 'blocked' ? readPage(source, row, true) : null;
}

/** Its links are whole addresses, since this file is read by itself. */
const fullEntry = (page: StoredPage): string => `\n${markdownFile(page)}`;

export async function* markdownFiles(source: ContentSource): AsyncGenerator<ExportedFile> {
  const paths = await pathsOf(source);
  const finder = new PageFinder(source, (key) => paths.has(key));
  const entries: IndexEntry[] = [];
  const waiting = new Map<string, Uint8Array>();
  let waitingBytes = 0;

  for (const [key, path] of paths) {
    const page = await pageAt(source, key);
    if (!page) continue;
    const ends = page.content && (await finder.findLinks(page.content));
    const localPath = (linked: string): string | undefined => {
      const target = paths.get(ends?.get(linked) ?? '');
      return target && relativeUrl(path, target);
    };
    yield { path, content: markdownFile(page, localPath) };
    entries.push(indexEntry(path, page.title, page.content?.description ?? ''));
    if (waitingBytes >= MAX_WAITING_BYTES) continue;
    const packed = compress(Buffer.from(fullEntry(page)));
    waiting.set(key, packed);
    waitingBytes += packed.length;
  }

  async function* whole(): AsyncGenerator<string | Buffer> {
    yield headOf(entries);
    for (const key of paths.keys()) {
      const packed = waiting.get(key);
      const page = packed ? null : await pageAt(source, key);
      if (packed) yield decompress(packed);
      else if (page) yield fullEntry(page);
    }
  }
  yield { path: INDEX_FILE, content: [...indexOf(entries)].join('') };
  yield { path: FULL_FILE, content: whole() };
}
