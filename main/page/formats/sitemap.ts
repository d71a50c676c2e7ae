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

export const sitemap: Format = {
  download: { types: /^(text\/xml|application\/(xml|(x-)?(rss|atom|rdf)\+xml))$/, paths: /\.(rss|atom|xml)$/i },
  matches(body) {
    if (body.sniffed === 'other') return body.task.sitemap;
    return body.sniffed === 'xml' || isTextSitemap(body.decoded.text, body.task);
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
  if (isTextSitemap(text, task)) for (const [, line = ''] of text.matchAll(URL_LINE)) list.addHref(line);
  else if (!readXmlSitemap(text, list)) return { kind: 'not-text' };
  return { kind: 'sitemap', links: list.links, cut: list.cut };
}

/** Any list of URLs looks like a sitemap, so robots.txt, an index or its file name must also call it one. */
function isTextSitemap(text: string, task: ReadTask): boolean {
  if (task.sitemap) return !/^\s*</.test(text) && /^[ \t]*https?:\/\//im.test(text);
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
  let entry: { location?: string; permalink?: string } = {};

  const parser = new Parser(
    {
      onopentag(written, attributes) {
        const name = written.slice(written.indexOf(':') + 1);
        root ??= name;
        if (!ROOTS.has(root) || path.length >= MAX_NESTING_LEVELS || list.cut) parser.pause();
        const isAtomLink =
          name === 'link' && path.at(-1) === 'entry' && (attributes.rel ?? 'alternate') === 'alternate';
        if (isAtomLink) entry.location ??= attributes.href;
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
          entry = {};
        } else if (ENTRIES.has(parent)) {
          if (name === 'loc' || name === 'link') entry.location ??= value;
          if (name === 'guid' && IS_URL.test(value ?? '')) entry.permalink = value;
        }
      },
    },
    { xmlMode: true, lowerCaseTags: true },
  );
  // `end` would close the last entry of a truncated file, and half a URL would pass for a whole one.
  parser.write(xml);
  return ROOTS.has(root ?? '');
}
