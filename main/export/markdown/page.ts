import type { PageMarkdown } from '../../../shared/markdown.ts';
import type { Address } from '../../url/address.ts';
import { PageFinder } from './links.ts';
import type { ContentSource } from './storage.ts';
import { markdownFile, markdownOf, readPage } from './stored-page.ts';

/** The page that an address leads to. Null if none is stored, or it is blocked or has no text. */
export async function pageMarkdown(
  source: ContentSource,
  address: Address,
  frontMatter: boolean,
): Promise<PageMarkdown | null> {
  const { views } = source;
  async function hasOwnText(key: string): Promise<boolean> {
    const row = await views.url(key);
    return row?.state === 'indexed' || (!!row && row.state !== 'redirected' && (await views.capture(row.id)) !== null);
  }
  const key = await new PageFinder(source, hasOwnText).find(address);
  const row = key === null ? null : await views.url(key);
  const page = row && (await readPage(source, row, true));
  if (!page?.content) return null;
  const { url, title, date, fetchedAt } = page;
  return { url, title, date, fetchedAt, markdown: frontMatter ? markdownFile(page) : markdownOf(page) };
}
