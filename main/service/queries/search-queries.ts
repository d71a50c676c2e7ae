import type { CheckedInput } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { CachedCopy, SearchAnswer } from '../../../shared/search.ts';
import { buildCachedCopy } from '../../search/cached-copy.ts';
import { catalogOf } from '../../search/query/catalog.ts';
import { search } from '../../search/search.ts';
import type { Address } from '../../url/address.ts';
import { decompress } from '../../util/compression.ts';
import { addFileInfo } from './file-queries.ts';
import type { OpenCrawl, Readers } from './readers.ts';
import { findUrl } from './why.ts';

type Searchable = Parameters<typeof search>[0][number];

export async function searchable({ location, views, search: source, policy }: OpenCrawl): Promise<Searchable> {
  // An index that cannot be read fails here, where a search of the library can skip it.
  await catalogOf(source);
  return {
    id: location.id,
    source,
    ownTitles: views.ownTitles,
    pagesFound: (change) => views.changeHistory.urlsFound(change),
    rulesVersion: policy.digests.blacklist,
    isBlocked: (address: Address) => policy.blockedBy(address) !== null,
  };
}

export async function searchCrawls(readers: Readers, input: CheckedInput<'search'>): Promise<SearchAnswer> {
  const answer = await searchIndexes(readers, input);
  for (const id of new Set(answer.results.map(({ crawl }) => crawl))) {
    const own = answer.results.filter(({ crawl }) => crawl === id);
    await readers.read(input.crawl ?? id, (crawl) => addFileInfo(crawl, own));
  }
  return answer;
}

async function searchIndexes(readers: Readers, { crawl, ...request }: CheckedInput<'search'>): Promise<SearchAnswer> {
  if (crawl !== undefined) return readers.read(crawl, async (one) => search([await searchable(one)], request));
  // A crawl that is damaged or on an absent disk is skipped. The list of crawls shows its problem.
  const opened = await Promise.all(readers.library.crawls().map((id) => readers.read(id, searchable).catch(() => [])));
  return search(opened.flat(), request);
}

export async function cachedCopy(
  crawl: OpenCrawl,
  { url, query, fetch }: CheckedInput<'cachedCopy'>,
): Promise<CachedCopy> {
  const { row } = await findUrl(crawl, url);
  const capture = row && (await crawl.views.capture(row.id, fetch));
  if (!capture) throw new CrawldeckError('no-cached-copy', { url });
  return {
    url: capture.url,
    fetchedAt: capture.at,
    html: await buildCachedCopy({
      url: capture.url,
      body: decompress(capture.packed),
      headers: capture.headers,
      query,
    }),
  };
}
