import { CrawldeckError } from '../../shared/problem.ts';
import { decodeBody } from '../page/decode.ts';
import { isDocument, parseBody } from '../page/formats/parse-body.ts';
import type { ReadTask } from '../page/page.ts';
import { contentTypeOf, sniffFormat } from '../page/sniff.ts';
import { wholeDocument } from './cached/document.ts';
import { markedHtml } from './cached/marked-html.ts';
import { blocksOf } from './index/blocks.ts';
import { markFinder } from './query/marks.ts';
import { parseQuery } from './query/parse.ts';

export interface CachedCopyInput extends Pick<ReadTask, 'url' | 'body' | 'headers'> {
  query: string;
}

const AS_STORED = { agent: '', ignoreDirectives: true, contentSelector: null, sitemap: false };

/** A stored page as an HTML document that runs nothing and requests nothing, with the query's words marked. */
export async function buildCachedCopy({ query, ...capture }: CachedCopyInput): Promise<string> {
  const { url, body } = capture;
  const task = { ...capture, ...AS_STORED };
  const find = markFinder(parseQuery(query));
  const mark = (text: string): string => markedHtml([text], find).join('');
  const contentType = contentTypeOf(capture);
  const format = isDocument(task) ? 'document' : sniffFormat(body, contentType);
  if (format === 'html' || format === 'xhtml') {
    // cheerio takes long to load, and most runs show no cached copy.
    const { cleanHtml } = await import('./cached/clean-html.ts');
    const { title, language, html } = cleanHtml(decodeBody(body, contentType).text, format === 'xhtml', find);
    return wholeDocument(title || url, language, html);
  }
  if (format === 'text' || format === 'xml') {
    return wholeDocument(url, null, `<pre class="plain">${mark(decodeBody(body, contentType).text)}</pre>`);
  }
  const parsed = format === 'document' ? await parseBody(task).catch(() => undefined) : undefined;
  if (parsed?.kind !== 'page') throw new CrawldeckError('no-cached-copy', { url });
  const { title, language, runs } = parsed.page;
  const blocks = blocksOf(runs).map(({ text, heading }) => {
    const tag = heading > 0 ? `h${heading}` : 'p';
    return `<${tag}>${mark(text)}</${tag}>`;
  });
  return wholeDocument(title || url, language, blocks.join('\n'));
}
