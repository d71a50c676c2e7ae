import type { SearchResult } from '../../../shared/search.ts';
import { describeFile } from '../../export/files.ts';
import { toAddress } from '../../url/canonical.ts';
import type { OpenCrawl } from './readers.ts';

/** Gives those of one crawl's results that are files their name, and the page that attached them. */
export async function addFileInfo({ views }: OpenCrawl, results: SearchResult[]): Promise<void> {
  for (const result of results) {
    const response = await views.storedResponse(toAddress(result.url)?.key ?? '');
    const file = response && (await describeFile(views, response));
    if (file) result.file = file;
  }
}
