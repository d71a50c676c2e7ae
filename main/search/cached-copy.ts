import { CrawldeckError } from '../../shared/problem.ts';
import { decodeBody } from '../page/decode.ts';
import { parsePdf } from '../page/formats/pdf.ts';
import { sniffFormat } from '../page/sniff.ts';
import { wholeDocument } from './cached/document.ts';
import { markedHtml } from './cached/marked-html.ts';
import { blocksOf } from './index/blocks.ts';
import { markFinder } from './query/marks.ts';
import { parseQuery } from './query/parse.ts';

export interface CachedCopyInput {
  url: string;
  body: Uint8Array;
  contentType: string | null;
  query: string;
}

/** A stored page as an HTML document that runs nothing and requests nothing, with the query's words marked. */
export async function buildCachedCopy({ url, body, contentType, query }: CachedCopyInput): Promise<string> {
  const find = markFinder(parseQuery(query));
  const mark = (text: string): string => markedHtml([text], find).join('');
  const format = sniffFormat(body, contentType);
  if (format === 'html' || format === 'xhtml') {
    // cheerio takes long to load, and most runs show no cached copy.
    const { cleanHtml } = await import('./cached/clean-html.ts');
    const { title, language, html } = cleanHtml(decodeBody(body, contentType).text, format === 'xhtml', find);
    return wholeDocument(title || url, language, html);
  }
  if (format === 'text' || format === 'xml') {
    return wholeDocument(url, null, `<pre class="plain">${mark(decodeBody(body, contentType).text)}</pre>`);
  }
  const page = format === 'pdf' ? await parsePdf(body, url).catch(() => undefined) : undefined;
  if (!page) throw new CrawldeckError('no-cached-copy', { url });
  const paragraphs = blocksOf(page.runs).map(({ text }) => `<p>${mark(text)}</p>`);
  return wholeDocument(page.title || url, page.language, paragraphs.join('\n'));
}
