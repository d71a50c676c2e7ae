import { escapeUTF8 } from 'entities/escape';
import type { ExportOptions } from '../../shared/exports.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import type { HeaderList } from '../../shared/urls.ts';
import { batchesOf } from '../report/source.ts';
import type { AuditedUrl, Selected } from '../report/storage.ts';
import { originOf } from '../url/canonical.ts';
import { isPost } from '../url/post.ts';
import { hasRoute } from '../url/routes.ts';
import { parseTypedUrl } from '../url/typed-url.ts';
import { headerValue } from '../util/headers.ts';
import { cleanAddresses, type SitemapSource } from './sitemap-addresses.ts';

/** The sitemap protocol's limits. 50 MB is less than its 50 MiB, which leaves space for the XML around the entries. */
const FILE_LIMITS = { urls: 50_000, bytes: 50_000_000 };
const MAX_LOCATION_CHARS = 2047;
const MAX_OTHER_SITES_NAMED = 20;
/** Browsers send these as they are, but RFC 3986 does not allow them. */
const NOT_IN_URI = /[^\w.~!$&'()*+,;=:@/?%-]|%(?![\da-f]{2})/gi;

function locationOf({ url }: AuditedUrl): string {
  const origin = originOf(url);
  return origin + url.slice(origin.length).replace(NOT_IN_URI, encodeURIComponent);
}

function entryOf(page: Selected<'indexed'>): string {
  const headers = JSON.parse(page.headers ?? '[]') as HeaderList;
  const modified = new Date(headerValue(headers, 'last-modified') ?? '');
  const plausible = modified.getTime() > 0 && modified.getTime() <= Date.now();
  const time = plausible ? `<lastmod>${modified.toISOString().slice(0, 19)}Z</lastmod>` : '';
  return `  <url><loc>${escapeUTF8(locationOf(page))}</loc>${time}</url>\n`;
}

/** The indexed pages: no copy, no noindex page and none that only refreshes to another. */
async function* listedPages(source: SitemapSource): AsyncGenerator<Selected<'indexed'>> {
  const cleanAddressOf = await cleanAddresses(source);
  for await (const pages of batchesOf(source, 'indexed')) {
    for (const page of pages.filter(({ key }) => !isPost(key) && !hasRoute(key))) {
      const url = await cleanAddressOf(page);
      if (url !== null && locationOf({ ...page, url }).length <= MAX_LOCATION_CHARS) yield { ...page, url };
    }
  }
}

/** One site's pages, since a sitemap may name no other's. A first pass counts the parts, so none is lost silently. */
export async function* sitemapXml(
  source: SitemapSource,
  { site, part }: Pick<ExportOptions, 'site' | 'part'>,
  limits = FILE_LIMITS,
): AsyncGenerator<string> {
  let origin = site === undefined ? undefined : originOf(parseTypedUrl(site).key);
  const others = new Set<string>();
  const parts: { first: number; last: number; urls: number; bytes: number }[] = [];
  for await (const page of listedPages(source)) {
    origin ??= originOf(page.key);
    if (originOf(page.key) !== origin) {
      if (others.size < MAX_OTHER_SITES_NAMED) others.add(originOf(page.key));
      continue;
    }
    const bytes = entryOf(page).length;
    const open = parts.at(-1);
    if (open && open.urls < limits.urls && open.bytes + bytes <= limits.bytes)
      Object.assign(open, { last: page.id, urls: open.urls + 1, bytes: open.bytes + bytes });
    else parts.push({ first: page.id, last: page.id, urls: 1, bytes });
  }
  if (parts.length === 0) throw new CrawldeckError('empty-sitemap', { site: origin ?? source.policy.config.name });
  const chosen = part === undefined && parts.length > 1 ? undefined : parts[(part ?? 1) - 1];
  if (!chosen) throw new CrawldeckError('sitemap-parts', { parts: parts.length });

  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  // A comment may not hold two hyphens in a row, and an international name does.
  if (others.size > 0)
    yield `<!-- These need sitemaps of their own: ${[...others].join(' ').replaceAll('--', '-%2D')} -->\n`;
  yield '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n';
  for await (const page of listedPages(source)) {
    if (page.id > chosen.last) break;
    if (page.id >= chosen.first && originOf(page.key) === origin) yield entryOf(page);
  }
  yield '</urlset>\n';
}
