import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { startDueRecrawls } from '../../main/service/schedule.ts';
import { fastClock } from '../support/clock.ts';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite, type Handler } from '../support/site.ts';

function tagged(body: string, sent: string[] = []): Handler {
  const etag = `"${createHash('sha1').update(body).digest('hex')}"`;
  return (url, request) => {
    if (request.headers['if-none-match'] === etag) return { status: 304 };
    sent.push(url.pathname);
    return { body, headers: { etag } };
  };
}

const about = (word: string, ...links: string[]) => page(word, `All about the ${word}. ${prose(word)}`, ...links);

test('a recrawl tells new, changed, gone and unchanged apart, and search follows', async () => {
  const sent: string[] = [];
  const site = await serveSite({
    '/': tagged(about('harbour', '/same', '/edited', '/removed', '/hidden'), sent),
    '/same': tagged(about('anchor'), sent),
    '/edited': tagged(about('compass')),
    '/removed': tagged(about('sextant')),
    '/hidden': tagged(about('rudder')),
  });
  const { recrawl, find, why, run } = await crawl(site.url());
  site.routes['/edited'] = tagged(about('telescope', '/added'));
  site.routes['/added'] = tagged(about('lantern'));
  site.routes['/hidden'] = { body: about('rudder'), headers: { 'x-robots-tag': 'noindex' } };
  delete site.routes['/removed'];

  const status = await recrawl();

  expect(status.changes).toEqual({ new: 1, changed: 2, gone: 1, unchanged: 2 });
  expect(sent.sort()).toEqual(['/', '/same']);
  expect(await why(site.url('/same'))).toMatchObject({ state: 'indexed', status: 200, change: 'unchanged' });
  const found = await Promise.all(
    ['anchor', 'telescope', 'lantern', 'compass', 'sextant', 'rudder', 'sextant is:gone'].map(find),
  );
  expect(found).toEqual(
    [['/same'], ['/edited'], ['/added'], [], [], [], ['/removed']].map((paths) => paths.map(site.url)),
  );

  const [latest, earlier] = (await run.inspect({ url: site.url('/edited') })).fetches;
  expect((await run.cachedCopy({ url: site.url('/edited'), fetch: latest!.id })).html).toContain('telescope');
  expect((await run.cachedCopy({ url: site.url('/edited'), fetch: earlier!.id })).html).toContain('compass');
});

test('If-Modified-Since carries the date that the server gave', async () => {
  const date = 'Tue, 01 Sep 2020 10:00:00 GMT';
  const site = await serveSite({ '/': { body: about('harbour'), headers: { 'last-modified': date } } });

  await (await crawl(site.url())).recrawl();

  expect(site.log.filter(({ path }) => path === '/').map(({ headers }) => headers['if-modified-since'])).toEqual([
    undefined,
    date,
  ]);
});

test('a clock and a view count are no change', async () => {
  let views = 1041;
  const site = await serveSite({
    '/': () =>
      about('harbour').replace(
        '</body>',
        `<p>Views: ${views++}</p><p>Generated at 10:42:${views % 60}</p><p>${prose('long', 60)} Read ${views} times.</p></body>`,
      ),
  });

  const status = await (await crawl(site.url())).recrawl();

  expect(status.changes).toEqual({ new: 0, changed: 0, gone: 0, unchanged: 1 });
});

test('linked URLs that were gone or had moved are asked for again', async () => {
  const site = await serveSite({
    '/': linksTo('/404', '/410', '/moved', '/away'),
    '/410': { status: 410 },
    '/moved': redirectTo('/new', 301),
    '/away': redirectTo('/new', 302),
    '/new': linksTo(),
  });
  const { recrawl } = await crawl(site.url());
  site.log.length = 0;

  await recrawl();

  expect(site.pageRequests.sort()).toEqual(['/', '/404', '/410', '/away', '/moved', '/new']);
});

test('a server error on a revisit keeps the page', async () => {
  const site = await serveSite({ '/': linksTo('/a'), '/a': about('anchor') });
  const { recrawl, find, why } = await crawl(site.url(), {}, { options: { clock: fastClock(50) } });
  site.routes['/a'] = { status: 500 };

  await recrawl();

  expect(await find('anchor')).toEqual([site.url('/a')]);
  expect((await why(site.url('/a'))).state).toBe('indexed');
});

test('a scheduled recrawl starts when it is due, and not before', async () => {
  const site = await serveSite({ '/': linksTo() });
  const { run, service, ended } = await crawl(site.url());
  const { nextRecrawlAt } = await run.scheduleRecrawl({ everyHours: 6 });
  const fail = (problem: unknown) => expect.unreachable(JSON.stringify(problem));

  await startDueRecrawls(service, nextRecrawlAt! - 1000, fail);
  expect((await run.status()).changes).toBeNull();

  await startDueRecrawls(service, nextRecrawlAt!, fail);
  expect((await ended()).changes).toMatchObject({ unchanged: 1 });
});
