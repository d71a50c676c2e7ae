import type { PageLink } from '../../model/link.ts';
import { assetsOfStylesheet } from '../css/assets.ts';
import { decodeBody } from '../decode.ts';
import { contentTypeOf, formatOf, isStylesheet } from '../format.ts';
import { applyHeaders } from '../headers.ts';
import { assetsOfHtml } from '../html/assets.ts';
import { parseHtml } from '../html/parse-html.ts';
import { isScriptShell } from '../html/script-shell.ts';
import type { ParsedPage, ReadTask } from '../page.ts';
import { parsePdf } from './pdf.ts';
import { parsePlainText } from './plain-text.ts';
import { inflateSitemap, readTextSitemap, readXmlSitemap } from './sitemap.ts';

export type ParsedBody =
  | { kind: 'page'; page: ParsedPage; assets?: PageLink[]; needsScript?: boolean }
  | { kind: 'sitemap'; links: PageLink[] }
  | { kind: 'stylesheet'; assets: PageLink[] }
  | { kind: 'not-text' };

const TEXT_SITEMAP_NAME = /sitemap[^/]{0,100}$/i;

/** Chooses the parser. Throws where a PDF or a gzip file cannot be read. */
export async function parseBody(task: ReadTask): Promise<ParsedBody> {
  const { url, body, agent, contentSelector } = task;
  const contentType = contentTypeOf(task);
  if (task.assets && isStylesheet(contentType, url))
    return { kind: 'stylesheet', assets: assetsOfStylesheet(decodeBody(body, contentType).text, url) };
  const format = formatOf(body, contentType);
  if (format === 'pdf') return asPage(await parsePdf(body, url), task);
  if (format === 'gzip') return asSitemap(decodeBody(inflateSitemap(body), 'application/xml').text, task);
  if (format === 'other' && !task.sitemap) return { kind: 'not-text' };

  const { text, encoding } = decodeBody(body, contentType);
  if (format === 'xml' || format === 'other' || isTextSitemap(text, task)) return asSitemap(text, task);
  if (format === 'text') return asPage(parsePlainText(text), task);
  const xhtml = format === 'xhtml';
  const page = parseHtml(text, { url, encoding, agent, contentSelector, xhtml });
  const assets = task.assets ? assetsOfHtml(text, url, encoding, xhtml) : undefined;
  return { ...asPage(page, task), assets, needsScript: !xhtml && isScriptShell(text, page.runs) };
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

function asPage(page: ParsedPage, task: ReadTask): { kind: 'page'; page: ParsedPage } {
  applyHeaders(page, task);
  return { kind: 'page', page };
}
