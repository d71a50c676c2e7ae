import { expect, test } from 'vitest';
import type { TrapSettings } from '../../../shared/trap-settings.ts';
import { crawl, crawlOf, openService } from '../../support/crawl.ts';
import { linksTo, page, prose, serveSite, type Handler } from '../../support/site.ts';

const numberOf = (url: URL) => Number(/\d+$/.exec(url.pathname)?.[0] ?? 0);
const monthAt = (step: number) => `/events/${new Date(Date.UTC(2020, step)).toISOString().slice(0, 7)}`;

const calendar: Handler = ({ pathname }) => {
  const [year = 2020, month = 1] = pathname.match(/\d+/g)?.map(Number) ?? [];
  const step = (year - 2020) * 12 + month - 1;
  return page(`${year}-${month}`, 'Nothing is planned for this month.', monthAt(step + 1));
};
const catchAll: Handler = () => page('Welcome', prose('welcome'), 'a/', 'b/');
const generator: Handler = (url) =>
  page(
    'Story',
    prose(url.pathname),
    ...['a', 'b'].map((way) => `/g/${prose(way + url.pathname, 1)}${prose(url.pathname + way, 1)}`),
  );
let visits = 0;
const sessions: Handler = (url) =>
  page(
    `Room ${numberOf(url)}`,
    prose(url.pathname),
    ...[1, 2, 3, 4].map((room) => `/room/${room}?v=${prose(`${visits++}`, 3).replaceAll(' ', '')}`),
  );
const printable: Handler = (url) =>
  url.pathname === '/'
    ? page('All', prose('all'), ...Array.from({ length: 40 }, (_, id) => `/post/${id}`))
    : page(`${url.search ? 'Print' : 'Post'} ${numberOf(url)}`, prose(url.pathname), `${url.pathname}?as=print`);

test.for<[keyof TrapSettings, Handler, string]>([
  ['yield', calendar, 'barren'],
  ['cycles', catchAll, 'cycle'],
  ['generatedSpaces', generator, 'generated'],
  ['probes', generator, 'generated'],
  ['aliases', sessions, 'alias'],
  ['views', printable, 'barren-view'],
])('with %s turned off, nothing is held for its reason', async ([detector, handler, reason]) => {
  const site = await serveSite((url, ...rest) => (url.pathname === '/robots.txt' ? undefined : handler(url, ...rest)));
  const reasonsWith = async (on: boolean) => {
    const { urls } = await crawl(site.url(), { maxPages: 90, traps: { [detector]: on } });
    return (await urls()).map((row) => row.reason);
  };

  expect(await reasonsWith(true)).toContain(reason);
  expect(await reasonsWith(false)).not.toContain(reason);
});

test('a lower threshold stops a calendar sooner, and raising it lets the crawl go on', async () => {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '*': calendar });

  const { resume } = await crawl(site.url(), { traps: { barrenSteps: 5, samples: 0 } });
  expect(site.pageRequests.length).toBeLessThan(10);

  await resume({ traps: { barrenSteps: 20 } });
  expect(site.pageRequests.length).toBeGreaterThan(20);
});

test('what the detectors have learnt survives a restart', async () => {
  const routes = { '/robots.txt': { status: 404 }, '*': calendar };
  const [unbroken, broken] = [await serveSite(routes), await serveSite(routes)];
  await crawl(unbroken.url());
  const first = await crawl(broken.url(), { maxPages: 25 });
  await first.close();

  await crawlOf(openService({ library: first.library }), first.id).resume({ maxPages: 500 });

  expect(broken.pageRequests).toEqual(unbroken.pageRequests);
});

test('an allowed trap is never held again, even after a restart', async () => {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '*': calendar });
  const first = await crawl(site.url());
  const [trap] = await first.run.listTraps();

  await first.run.allow({ rule: trap!.pattern });
  await first.close();
  const status = await crawlOf(openService({ library: first.library }), first.id).resume({ maxPages: 200 });

  expect(status.counts).toMatchObject({ held: 0, queued: 1 });
  expect(site.pageRequests).toContain(monthAt(190));
});

test('an address that was never met is explained by the trap that it lies in', async () => {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '*': calendar });
  const { run } = await crawl(site.url());

  expect(await run.why({ url: site.url(monthAt(500)) })).toMatchObject({ seen: false, reason: 'behind-trap' });
  expect(await run.why({ url: site.url('/about') })).toMatchObject({ seen: false, reason: 'not-seen' });
});

test('made-up addresses stay within robots.txt', async () => {
  const children = (id: number) => [2 * id + 1, 2 * id + 2].filter((child) => child < 99).map((child) => `/n/${child}`);
  const allowed = Array.from({ length: 99 }, (_, id) => `Allow: /n/${id}$`).join('\n');
  const tree: Handler = (url, ...rest) =>
    numberOf(url) < 99 ? linksTo(...children(numberOf(url)))(url, ...rest) : undefined;
  const open = await serveSite({ '/robots.txt': { status: 404 }, '*': tree });
  const strict = await serveSite({
    '/robots.txt': { headers: { 'content-type': 'text/plain' }, body: `User-agent: *\n${allowed}\nDisallow: /` },
    '*': tree,
  });

  await crawl(open.url('/n/0'));
  await crawl(strict.url('/n/0'));

  expect(open.pageRequests.length).toBeGreaterThan(99);
  expect(strict.pageRequests).toHaveLength(99);
});
