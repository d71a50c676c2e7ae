// A recrawl that finds nothing asks for what the first crawl fetched, and stores little, without losing any of it.
import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { page, prose, serveSite } from '../support/site.ts';

const postgres = ownPostgres();

describe.each([
  { name: 'SQLite', lacking: false, where: () => ({}) },
  { name: 'PostgreSQL', lacking: postgres.lacking, where: () => ({ folder: postgres.newStore() }) },
])('$name', ({ lacking, where }) => {
  test.skipIf(lacking)('noise and headers read as they were, also once the other pages are erased', async () => {
    const paths = ['/a', '/b', '/c', '/d', '/e', '/f'];
    let requests = 0;
    const site = await serveSite(({ pathname }) => {
      if (!paths.includes(pathname)) return pathname === '/' ? page('Home', prose('home'), ...paths) : undefined;
      const body = page(pathname, `${prose(pathname)}</p><p class="hits">Served ${++requests} times`);
      return { body, headers: { 'x-edition': `edition ${requests}` } };
    });
    const { run, recrawl, urls } = await crawl(site.url(), {}, where());
    const url = site.url('/f');
    const fetches = async () => (await run.inspect({ url })).fetches;
    const folded = async () => (await run.listChanges({ folded: true })).changes;
    const [first] = await fetches();

    await recrawl();

    expect((await fetches()).at(-1)).toEqual(first);
    const noise = await folded();
    expect(noise.map(({ added }) => added)).toEqual(paths.map(() => [expect.stringMatching(/^Served \d+ times$/)]));
    for (const path of paths.slice(0, -1)) await run.erase({ rule: site.url(path) });
    expect(await urls()).toHaveLength(2);
    const left = [...(await folded()), ...(await run.listChanges()).changes];
    expect(left.map(({ added }) => added)).toEqual([noise.find((entry) => entry.url === url)!.added]);
  });

  test.skipIf(lacking)('what the first crawl held stays held', async () => {
    const names = Array.from({ length: 40 }, (_, at) => prose(`name ${at}`, 1));
    const views = ['raw', 'print', 'wide'];
    const site = await serveSite(({ pathname, searchParams }) => {
      if (pathname === '/') return page('Home', prose('home'), ...names.map((name) => `/doc/${name}`));
      if (!pathname.startsWith('/doc/')) return undefined;
      const text = `${prose(pathname, 120)}</p><p>Shown ${searchParams.get('view') ?? 'plain'}`;
      return page(pathname, text, ...views.map((view) => `${pathname}?view=${view}`));
    });
    const { run, recrawl } = await crawl(site.url(), { perHost: 1 }, where());
    const { counts } = await run.status();
    const asked = new Set(site.pageRequests.splice(0));
    site.log.length = 0;

    await recrawl();

    expect(counts.held).toBeGreaterThan(0);
    expect(site.pageRequests.filter((path) => !asked.has(path))).toEqual([]);
  });
});
