import { onTestFinished } from 'vitest';
import type { Discovery, VisitRecord } from '../../main/model/batch.ts';
import { CrawlConfig } from '../../main/model/crawl-config.ts';
import { search } from '../../main/search/search.ts';
import { readBody } from '../../main/service/reading/read-body.ts';
import { CrawlFolder } from '../../main/store/crawl-folder.ts';
import type { CrawlLocation } from '../../main/store/crawl-location.ts';
import type { Store } from '../../main/store/interfaces/store.ts';
import { Locations } from '../../main/store/locations.ts';
import { hostnameOf } from '../../main/url/canonical.ts';
import { SearchRequest } from '../../shared/search.ts';
import { Access } from '../../shared/settings.ts';
import { scratchFolder } from '../support/folders.ts';
import { page } from '../support/site.ts';

export const HOST = 'site.test';
/** A path of the one host, or any whole URL. */
export const keyOf = (path: string) => (path.startsWith('/') ? `http://${HOST}${path}` : path);

export function found(path: string, fields: Partial<Discovery> = {}): Discovery {
  const key = keyOf(path);
  const position = { host: hostnameOf(key), pattern: `${hostnameOf(key)}/{any}`, depth: 1, rank: 1, hops: 0 };
  return {
    key,
    href: key,
    role: 'page',
    verdict: { state: 'queued' },
    blockedBy: null,
    referrerId: null,
    lineage: null,
    ...position,
    ...fields,
  };
}

/** What the engine would commit for a page with this text and these links, from the real reader. */
export async function visitOf(id: number, path: string, text: string, links: string[] = []): Promise<VisitRecord> {
  const body = Buffer.from(page('Title', text, ...links.map(keyOf)));
  const headers: [string, string][] = [['content-type', 'text/html']];
  const task = { agent: 'Crawldeck', ignoreDirectives: false, contentSelector: null, sitemap: false };
  const parsed = await readBody({ ...task, url: keyOf(path), headers, body });
  if (parsed.kind !== 'page') throw new Error(`${path} is no page`);
  const { title, checksum, packed, document, fingerprints } = parsed;
  const exchange = { at: 1000, ms: 5, status: 200, bytes: body.length, requestHeaders: [], responseHeaders: headers };
  const marks = { title, checksum, gist: fingerprints.gist, similarity: fingerprints.similarity, canonical: null };
  return {
    ...{ id, verdict: { state: 'indexed' }, status: 200, change: null, isNovel: true },
    fetch: { ...exchange, body: { checksum, packed: packed! } },
    content: { ...marks, copyOf: null, target: null, links: parsed.links, entry: { document, noarchive: false } },
  };
}

const blankConfig = CrawlConfig.parse({ name: 'Test', createdAt: 0, roots: [] });

export async function newDatabase(address: string) {
  const locations = new Locations();
  onTestFinished(() => locations.close());
  const location = locations.database(address);
  await location.create(blankConfig, Access.parse({}), []);
  return location;
}

export const newFolder = () => new CrawlFolder(scratchFolder());

/** A store with shorthands for tests, which take paths in place of keys and ids. */
export async function opened(location: CrawlLocation, given?: Store) {
  if (location instanceof CrawlFolder && !location.holdsCrawl()) await location.create(blankConfig, Access.parse({}));
  const store = given ?? (await location.openStore());
  const reader = await location.openReader();
  onTestFinished(async () => {
    await reader.close();
    await store.close();
  });
  const row = async (path: string) => (await store.views.url(keyOf(path)))!;
  const idOf = async (path: string) => (await row(path)).id;

  return {
    ...store,
    reader,
    row,
    idOf,
    discover: (...paths: (string | Discovery)[]) =>
      store.commit({ discoveries: paths.map((path) => (typeof path === 'string' ? found(path) : path)) }),
    claim: async (limit = 100, now = 0, maxDepth: number | null = null) =>
      (await store.frontier.claim(HOST, limit, now, maxDepth)).map(({ key }) => new URL(key).pathname),

    async visit(
      path: string,
      text: string,
      links: string[] = [],
      change: (visit: VisitRecord) => void = () => undefined,
    ) {
      await store.commit({ discoveries: [found(path)] });
      const { id, depth } = await row(path);
      const visit = await visitOf(id, path, text, links);
      change(visit);
      await store.commit({
        discoveries: links.map((link) => found(link, { referrerId: id, depth: depth + 1 })),
        visits: [visit],
      });
      return visit;
    },

    async find(query: string) {
      while (await store.index.maintain(true));
      await store.flush();
      const crawl = { id: location.id, source: reader.search, isBlocked: () => false };
      return (await search([crawl], SearchRequest.parse({ query }))).results.map(({ url }) => new URL(url).pathname);
    },
  };
}
