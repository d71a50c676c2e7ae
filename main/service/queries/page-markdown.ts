import type { CheckedInput } from '../../../shared/commands.ts';
import type { PageMarkdown } from '../../../shared/markdown.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { OpenCrawl } from './readers.ts';
import { findUrl } from './why.ts';

export async function pageMarkdown(
  crawl: OpenCrawl,
  { url, frontMatter }: CheckedInput<'pageMarkdown'>,
): Promise<PageMarkdown> {
  const { address } = await findUrl(crawl, url);
  const page = await (await import('../../export/markdown/page.ts')).pageMarkdown(crawl, address, frontMatter);
  if (!page) throw new CrawldeckError('no-cached-copy', { url });
  return page;
}
