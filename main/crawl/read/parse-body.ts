import { decodeBody } from './decode.ts';
import { contentTypeOf, formatOf } from './format.ts';
import { applyHeaders } from './headers.ts';
import { parseHtml } from './html.ts';
import type { PageLink, ParsedPage, ReadTask } from './page.ts';
import { parsePdf } from './pdf.ts';
import { parsePlainText } from './plain-text.ts';
import { inflateSitemap, readTextSitemap, readXmlSitemap } from './sitemap.ts';

export type ParsedBody =
  { kind: 'page'; page: ParsedPage } | { kind: 'sitemap'; links: PageLink[] } | { kind: 'not-text' };

const TEXT_SITEMAP_NAME = /sitemap[^/]{0,100}$/i;

/** Chooses the parser. Throws where a PDF or a gzip file cannot be read. */
export async function parseBody(task: ReadTask): Promise<ParsedBody> {
  const { url, body, agent, contentSelector } = task;
  const contentType = contentTypeOf(task);
  const format = formatOf(body, contentType);
  if (format === 'pdf') return asPage(await parsePdf(body, url), task);
  if (format === 'gzip') return asSitemap(decodeBody(inflateSitemap(body), 'application/xml').text, task);
  if (format === 'other' && !task.sitemap) return { kind: 'not-text' };

  const { text, encoding } = decodeBody(body, contentType);
  if (format === 'xml' || format === 'other' || isTextSitemap(text, task)) return asSitemap(text, task);
  if (format === 'text') return asPage(parsePlainText(text), task);
  return asPage(parseHtml(text, { url, encoding, agent, contentSelector, xhtml: format === 'xhtml' }), task);
}

/** Any list of addresses looks like one, so it must also have been called a sitemap. */
function isTextSitemap(text: string, { url, sitemap }: ReadTask): boolean {
  if (sitemap) return !/^\s*</.test(text) && /^[ \t]*https?:\/\//im.test(text);
  return TEXT_SITEMAP_NAME.test(url) && /^\s*https?:\/\//i.test(text);
}

function asSitemap(text: string, task: ReadTask): ParsedBody {
  const links = isTextSitemap(text, task) ? readTextSitemap(text, task.url) : readXmlSitemap(text, task.url);
  return links ? { kind: 'sitemap', links } : { kind: 'not-text' };
}

function asPage(page: ParsedPage, task: ReadTask): ParsedBody {
  applyHeaders(page, task);
  return { kind: 'page', page };
}
