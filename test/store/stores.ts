import { onTestFinished } from 'vitest';
import type { Discovery, VisitRecord } from '../../main/model/batch.ts';
import { CrawlConfig } from '../../main/model/crawl-config.ts';
import { search } from '../../main/search/search.ts';
import { readBody } from '../../main/service/reading/read-body.ts';
import { CrawlFolder } from '../../main/store/crawl-folder.ts';
import type { CrawlHome } from '../../main/store/crawl-home.ts';
import { Homes } from '../../main/store/homes.ts';
import type { Store } from '../../main/store/store.ts';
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
  const place = { host: hostnameOf(key), pattern: `${hostnameOf(key)}/{any}`, depth: 1, rank: 1, hops: 0 };
  return {
    key,
    href: key,
    role: 'page',
    verdict: { state: 'queued' },
    blockedBy: null,
    referrerId: null,
    lineage: null,
    ...place,
    ...fields,
  };
}

/** What the engine would settle for a page with this text and these links, from the real reader. */
export async function visitOf(id: number, path: string, text: string, links: string[] = []): Promise<VisitRecord> {
  const body = Buffer.from(page('Title', text, ...links.map(keyOf)));
  const headers: [string, string][] = [['content-type', 'text/html']];
  const task = { agent: 'Crawldeck', ignoreDirectives: false, contentSelector: null, sitemap: false };
  const reading = await readBody({ ...task, url: keyOf(path), headers, body });
  if (reading.kind !== 'page') throw new Error(`${path} is no page`);
  const { title, checksum, packed, document, fingerprints } = reading;
  const exchange = { at: 1000, ms: 5, status: 200, bytes: body.length, requestHeaders: [], responseHeaders: headers };
  const marks = { title, checksum, gist: fingerprints.gist, similarity: fingerprints.similarity, canonical: null };
  return {
    ...{ id, verdict: { state: 'indexed' }, status: 200, change: null, isNovel: true },
    fetch: { ...exchange, body: { checksum, packed: packed! } },
    content: { ...marks, copyOf: null, target: null, links: reading.links, entry: { document, noarchive: false } },
  };
}

export async function newDatabase(address: string) {
  const homes = new Homes();
  onTestFinished(() => homes.close());
  const home = homes.database(address);
  await home.create(CrawlConfig.parse({ name: 'Test', createdAt: 0, roots: [] }), Access.parse({}), []);
  return home;
}

export const newFolder = () => new CrawlFolder(scratchFolder());

/** A store with the means to tell a story in few words. */
export async function opened(home: CrawlHome, given?: Store) {
  const store = given ?? (await home.openStore({ create: true }));
  const reader = await home.openReader();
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
      const crawl = { id: home.id, source: reader.search, isBlocked: () => false };
      return (await search([crawl], SearchRequest.parse({ query }))).results.map(({ url }) => new URL(url).pathname);
    },
  };
}
