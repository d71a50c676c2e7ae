import type { CheckedInput, Output } from '../../../shared/commands.ts';
import type { FileChunk } from '../../../shared/files.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { SearchResult } from '../../../shared/search.ts';
import { describeFile, nameOnDisk, readFilePart } from '../../export/files.ts';
import type { Address } from '../../url/address.ts';
import { toAddress } from '../../url/canonical.ts';
import type { OpenCrawl } from './readers.ts';
import { findUrl } from './why.ts';

/** What `inspect` says of a URL as a file. */
export async function fileDetails(
  { views }: OpenCrawl,
  { key }: Address,
): Promise<Pick<Output<'inspect'>, 'file' | 'saveAs'>> {
  const response = await views.storedResponse(key);
  return { file: response && (await describeFile(views, response)), saveAs: response && nameOnDisk(response) };
}

/** Gives those of one crawl's results that are files their name, and the page that attached them. */
export async function addFileInfo({ views }: OpenCrawl, results: SearchResult[]): Promise<void> {
  for (const result of results) {
    const response = await views.storedResponse(toAddress(result.url)?.key ?? '');
    const file = response && (await describeFile(views, response));
    if (file) result.file = file;
  }
}

export async function fileChunk(
  crawl: OpenCrawl,
  { url, fetch, cursor }: CheckedInput<'fileChunk'>,
): Promise<FileChunk> {
  const { address } = await findUrl(crawl, url);
  const response = await crawl.views.storedResponse(address.key, fetch);
  const chunk = response && (await readFilePart(crawl.views, response, cursor));
  if (!chunk) throw new CrawldeckError('not-stored', { url });
  return chunk;
}
