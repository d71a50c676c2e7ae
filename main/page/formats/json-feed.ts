// https://www.jsonfeed.org/version/1.1/
import { LinkList } from '../links.ts';
import type { Format, ParsedBody } from './body.ts';

const VERSION = /"version"\s*:\s*"https?:\\?\/\\?\/(?:www\.)?jsonfeed\.org/;

export const jsonFeed: Format = {
  matches: (body) =>
    (body.task.sitemap || /json/i.test(body.contentType ?? '')) &&
    /^\s*\{/.test(body.decoded.text) &&
    VERSION.test(body.decoded.text),
  parse: ({ decoded, task }) => parseJsonFeed(decoded.text, task.url),
};

const webAddress = (value: unknown): string | undefined =>
  typeof value === 'string' && /^https?:\/\//i.test(value) ? value : undefined;

/** Throws where the JSON is damaged. */
function parseJsonFeed(text: string, feedUrl: string): ParsedBody {
  const { items } = JSON.parse(text) as { items?: unknown };
  const list = new LinkList(feedUrl);
  for (const item of Array.isArray(items) ? items : []) {
    const { url, id } = (item ?? {}) as Record<string, unknown>;
    const href = typeof url === 'string' ? url : webAddress(id);
    if (href) list.addHref(href);
  }
  return { kind: 'sitemap', links: list.links, cut: list.cut };
}
