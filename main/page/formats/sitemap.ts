import { decodeHTMLStrict } from 'entities/decode';
import { Parser } from 'htmlparser2';
import { gunzipSync } from 'node:zlib';
import { decodeBody } from '../decode.ts';
import { MAX_GZIP_LAYERS, MAX_NESTING_LEVELS, MAX_SITEMAP_BYTES } from '../limits.ts';
import { LinkList } from '../links.ts';
import type { ReadTask } from '../page.ts';
import { isGzip } from '../sniff.ts';
import type { Format, ParsedBody } from './body.ts';

const ROOTS = new Set(['urlset', 'sitemapindex', 'rss', 'feed', 'rdf']);
const ENTRIES = new Set(['url', 'sitemap', 'item', 'entry']);
const URL_LINE = /^[ \t]*(https?:\/\/\S.*)/gim;
const IS_URL = /^https?:\/\//i;
/** What PHP and the like print ahead of a script's output. A page that only begins with such words has a doctype. */
const SERVER_WARNING =
  /^(?!\s*<(?:!doctype|html))[^]{0,400}?\b(?:Warning|Notice|Deprecated|Strict Standards)(?:<\/b>)?:/i;
const XML_ROOT = /<(?:[\w-]{1,40}:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]/;
const MAX_WARNING_CHARS = 64 * 1024;
const HTML_ENTITY = /&(?!(?:amp|lt|gt|quot|apos);)[a-zA-Z\d]{2,31};/g;

export const sitemap: Format = {
  download: { types: /^(text\/xml|application\/(xml|(x-)?(rss|atom|rdf)\+xml))$/, paths: /\.(rss|atom|xml)$/i },
  matches(body) {
    if (body.sniffed === 'other') return body.task.sitemap;
    const { text } = body.decoded;
    return body.sniffed === 'xml' || rootIndexIn(text, body.task) >= 0 || isTextSitemap(text, body.task);
  },
  parse: ({ decoded, task }) => parseSitemap(decoded.text, task),
};

export const gzippedSitemap: Format = {
  download: { paths: /\.xml\.gz$|sitemap[^/]{0,100}\.gz$/i },
  isCompressed: true,
  matches: ({ sniffed }) => sniffed === 'gzip',
  parse: ({ task }) => parseSitemap(decodeBody(inflateSitemap(task.body), 'application/xml').text, task),
};

function parseSitemap(text: string, task: ReadTask): ParsedBody {
  const list = new LinkList(task.url);
  const root = rootIndexIn(text, task);
  if (root < 0 && isTextSitemap(text, task)) for (const [, line = ''] of text.matchAll(URL_LINE)) list.addHref(line);
  else if (!readXmlSitemap(text.slice(Math.max(root, 0)), list)) return { kind: 'not-text' };
  return { kind: 'sitemap', links: list.links, cut: list.cut };
}

/** Where the XML begins, if other output may stand before it. Else -1. */
function rootIndexIn(text: string, task: ReadTask): number {
  if (!task.sitemap && !SERVER_WARNING.test(text)) return -1;
  return text.slice(0, MAX_WARNING_CHARS).search(XML_ROOT);
}

/** XML has only five named entities, but generators escape with HTML's: `/caf&eacute;`. */
function withoutHtmlEntities(xml: string): string {
  return xml.replace(HTML_ENTITY, (entity) => {
    const text = decodeHTMLStrict(entity);
    return text === '&' ? '&amp;' : text === '<' ? '&lt;' : text === '"' ? '&quot;' : text;
  });
}

/** Any list of URLs looks like a sitemap, so robots.txt, an index or its file name must also call it one. */
function isTextSitemap(text: string, task: ReadTask): boolean {
  if (task.sitemap) return (!/^\s*</.test(text) || SERVER_WARNING.test(text)) && /^[ \t]*https?:\/\//im.test(text);
  return /sitemap[^/]{0,100}$/i.test(task.url) && /^\s*https?:\/\//i.test(text);
}

/** Servers often gzip a `.gz` file again. Throws where it is damaged or too large. */
function inflateSitemap(body: Uint8Array): Uint8Array {
  try {
    for (let layer = 0; layer < MAX_GZIP_LAYERS && isGzip(body); layer++) {
      body = gunzipSync(body, { maxOutputLength: MAX_SITEMAP_BYTES });
    }
    return body;
  } catch (error) {
    const isTooLarge = error instanceof RangeError;
    throw isTooLarge ? new Error(`it inflates to more than ${MAX_SITEMAP_BYTES} bytes`, { cause: error }) : error;
  }
}

/** Adds the URLs of a sitemap, a sitemap index, RSS or Atom, in any namespace. False for any other XML. */
function readXmlSitemap(xml: string, list: LinkList): boolean {
  const path: string[] = [];
  let root: string | undefined;
  let text = '';
  /** `location` is from `loc` or `link`. An RSS item without one may still have a `guid` that is its URL. */
  let entry: { location?: string; permalink?: string; modified?: string } = {};
  let translations: string[] = [];

  const parser = new Parser(
    {
      onopentag(written, attributes) {
        const name = written.slice(written.indexOf(':') + 1);
        root ??= name;
        if (!ROOTS.has(root) || path.length >= MAX_NESTING_LEVELS || list.cut) parser.pause();
        const isAtomLink =
          name === 'link' && path.at(-1) === 'entry' && (attributes.rel ?? 'alternate') === 'alternate';
        if (isAtomLink) entry.location ??= attributes.href;
        if (name === 'link' && path.at(-1) === 'url' && attributes.hreflang && attributes.href)
          translations.push(attributes.href);
        path.push(name === 'guid' && attributes.isPermaLink === 'false' ? 'id' : name);
        text = '';
      },
      ontext(more) {
        text += more;
      },
      onclosetag() {
        const name = path.pop() ?? '';
        const parent = path.at(-1) ?? '';
        const value = text.trim() || undefined;
        text = '';
        if (ENTRIES.has(name) && (ROOTS.has(parent) || parent === 'channel')) {
          // Some indexes leave out `loc`.
          const href = entry.location ?? entry.permalink ?? (IS_URL.test(value ?? '') ? value : undefined);
          const link = href ? list.addHref(href) : null;
          if (link && name === 'sitemap') link.sitemap = true;
          const modifiedAt = Date.parse(entry.modified ?? '');
          if (link && !Number.isNaN(modifiedAt)) link.modifiedAt = modifiedAt;
          for (const translation of translations) list.addHref(translation);
          entry = {};
          translations = [];
        } else if (ENTRIES.has(parent)) {
          if (name === 'loc' || name === 'link') entry.location ??= value;
          if (name === 'lastmod' || name === 'updated') entry.modified ??= value;
          if (name === 'guid' && IS_URL.test(value ?? '')) entry.permalink = value;
        }
      },
    },
    { xmlMode: true, lowerCaseTags: true },
  );
  // `end` would close the last entry of a truncated file, and half a URL would pass for a whole one.
  parser.write(withoutHtmlEntities(xml));
  return ROOTS.has(root ?? '');
}
