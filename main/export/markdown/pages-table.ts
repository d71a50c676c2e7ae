import { setImmediate } from 'node:timers/promises';
import type { Paged } from '../../model/paging.ts';
import type { Row } from '../formats.ts';
import type { ContentSource } from './storage.ts';
import { markdownOf, readPage } from './stored-page.ts';

/** Few, since each of these rows holds a page's whole text. */
const MAX_CHUNK_PAGES = 50;
const MAX_CHUNK_CHARS = 4 * 2 ** 20;

/** The rows of `export pages` whose ids follow `after`. */
export async function readPageRows(source: ContentSource, after: number, withMarkdown: boolean): Promise<Paged<Row>> {
  const found = await source.views.urls({ state: 'indexed' }, after, MAX_CHUNK_PAGES);
  const rows: Row[] = [];
  let chars = 0;
  for (const row of found.rows) {
    // Lets other queries on this thread run.
    await setImmediate();
    const page = await readPage(source, row, withMarkdown);
    const markdown = withMarkdown && page.content ? markdownOf(page) : null;
    rows.push({ ...row, ...page, markdown });
    chars += (page.text?.length ?? 0) + (markdown?.length ?? 0);
    if (chars > MAX_CHUNK_CHARS) return { rows, next: row.id };
  }
  return { rows, next: found.next };
}
