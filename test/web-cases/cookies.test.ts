import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { crawl, startCrawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { serveRaw } from '../support/servers.ts';
import { page, prose, serveSite } from '../support/site.ts';

const postgres = ownPostgres();

/** The front page starts a session, unless the request has one. */
function serveSessions() {
  return serveSite({
    '/': (_url, { headers }) => ({
      headers: headers.cookie ? {} : { 'set-cookie': ['session=hush-4711', 'brief=1; Max-Age=0'] },
      body: `<title>Front</title><p>${prose('front')}<a href="/inner">Inner</a>`,
    }),
    '/inner': page('Inner', prose('inner')),
  });
}

const cookieAt = (site, path) => site.log.findLast((request) => request.path === path).headers.cookie;

describe.for(['a folder', 'PostgreSQL'])("a site's cookies in %s", (store) => {
  const where = () => (store === 'PostgreSQL' ? { folder: postgres.newStore() } : {});
  const testHere = test.skipIf(store === 'PostgreSQL' && postgres.lacking);

  testHere('are sent after a resume', async () => {
    const site = await serveSessions();
    const { resume } = await crawl(site.url(), { maxPages: 1 }, where());

    await resume({ maxPages: null });

    expect(cookieAt(site, '/inner')).toBe('session=hush-4711');
  });

  testHere("give way to the operator's new sign-in", async () => {
    const site = await serveSessions();
    const { run, resume } = await crawl(site.url(), { maxPages: 1 }, where());

    await run.changeSetup({ access: { sites: [{ origin: site.url(''), cookie: 'session=mine' }] } });
    await resume({ maxPages: null });

    expect(cookieAt(site, '/inner')).toBe('session=mine');
  });

  testHere.for(['ended', 'running'])('go with an erased host, unless another shares them: %s', async (phase) => {
    const site = await serveSite(({ pathname }, { headers }) => {
      const own = `own=${headers.host!.split('.')[0]}`;
      const isFirst = pathname === '/robots.txt' || pathname === '/';
      return {
        headers: { 'set-cookie': isFirst ? [own, 'shared=1; Domain=site.test'] : 'later=1' },
        body: page(pathname, prose(own + pathname), '/inner'),
      };
    });
    const at = (name: string) => `http://${name}.site.test:${site.port}/`;
    const settings = { resolve: ['*.test:127.0.0.1'], maxPagesPerHost: 1 };
    const silent = await serveRaw(() => undefined);
    const roots = [at('a'), at('b'), ...(phase === 'running' ? [silent.url()] : [])];
    const { run, ended, resume } = await startCrawl(roots, settings, where());
    if (phase === 'ended') await ended();
    else await expect.poll(async () => (await run.status()).counts.indexed, { timeout: 20_000 }).toBe(2);

    await run.erase({ rule: 'a.site.test' });
    await run.unblock({ rule: 'a.site.test' });
    if (phase === 'running') await run.stop().then(ended);
    site.log.length = 0;
    await run.changeSetup({ addRoots: [at('a')] });
    await run.erase({ rule: '127.0.0.1' });
    await resume({ maxPagesPerHost: null });

    const firstTo = (name: string) => site.log.find(({ headers }) => headers.host!.startsWith(name))!.headers.cookie;
    expect([firstTo('a'), firstTo('b')!.split('; ').sort()]).toEqual(['shared=1', ['own=b', 'shared=1']]);
  });
});

test('cookies are in one file that only its owner can read, and a newer one is left untouched', async () => {
  const { id, run } = await crawl((await serveSessions()).url(), { maxPages: 1 });
  const file = join(id, 'site-cookies.json');

  expect(readdirSync(id).filter((name) => readFileSync(join(id, name)).includes('hush-4711'))).toEqual([
    'site-cookies.json',
  ]);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);

  writeFileSync(file, '{"version":2}');
  await expect(run.resume({ settings: { maxPages: null } })).rejects.toMatchObject({ code: 'newer-format' });
  expect(readFileSync(file, 'utf8')).toBe('{"version":2}');
});
