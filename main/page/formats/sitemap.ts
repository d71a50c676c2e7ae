import { Parser } from 'htmlparser2';
import { gunzipSync } from 'node:zlib';
import type { PageLink } from '../../model/link.ts';
import { isGzip } from '../format.ts';
import { MAX_GZIP_LAYERS, MAX_NESTING, MAX_SITEMAP_BYTES } from '../limits.ts';
import { LinkList } from '../links.ts';

const ROOTS = new Set(['urlset', 'sitemapindex', 'rss', 'feed', 'rdf']);
const ENTRIES = new Set(['url', 'sitemap', 'item', 'entry']);
const URL_LINE = /^[ \t]*(https?:\/\/\S.*)/gim;
const IS_URL = /^https?:\/\//i;

/** Servers often gzip a `.gz` file again. Throws where it is damaged or too large. */
export function inflateSitemap(body: Uint8Array): Uint8Array {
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

/** One URL a line. */
export function readTextSitemap(text: string, url: string): PageLink[] {
  const list = new LinkList(url);
  for (const [, line = ''] of text.matchAll(URL_LINE)) list.addHref(line);
  return list.links;
}

/** A sitemap, a sitemap index, RSS or Atom, in any namespace. Null for any other XML. */
export function readXmlSitemap(xml: string, url: string): PageLink[] | null {
  const list = new LinkList(url);
  const path: string[] = [];
  let root: string | undefined;
  let text = '';
  /** An entry may name its page several times; the first way is the proper one. */
  let entry: { location?: string; permalink?: string } = {};

  const parser = new Parser(
    {
      onopentag(written, attributes) {
        const name = written.slice(written.indexOf(':') + 1);
        root ??= name;
        if (!ROOTS.has(root) || path.length >= MAX_NESTING || list.isFull) parser.pause();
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
  // Not `end`, which would close an entry that was cut short and so take half a URL for a whole one.
  parser.write(xml);
  return ROOTS.has(root ?? '') ? list.links : null;
}
