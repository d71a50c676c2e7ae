import { expect, test } from 'vitest';
import { NO_SCHEDULE, type CrawlConfig } from '../../main/model/crawl-config.ts';
import { blankNotes } from '../../main/model/records.ts';
import { startDueRecrawls } from '../../main/service/schedule.ts';
import { nextRecrawlTime } from '../../main/service/status/next-recrawl.ts';
import { board, framed, townSite } from '../support/board.ts';
import { crawl, startCrawl } from '../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite } from '../support/site.ts';

const fail = (problem: unknown) => expect.unreachable(JSON.stringify(problem));

async function crawlBoard(posts: number) {
  const notices = board('notices', { posts });
  const site = await serveSite(townSite(notices));
  return { notices, site, post: (id: number) => site.url(notices.postPath(id)), ...(await crawl(site.url())) };
}

test("posts under the site's title show their own subject, and are found by their printed date", async () => {
  const { notices, site, post, run, urls, find } = await crawlBoard(12);

  const { results } = await run.search({ query: prose('notices 7', 2) });

  expect(results[0]).toMatchObject({ url: post(7), title: notices.subject(7), date: '2024-01-07' });
  const titles = new Map((await urls()).map(({ url, title }) => [url, title]));
  expect([titles.get(post(3)), titles.get(site.url(notices.list))]).toEqual([notices.subject(3), 'notices']);
  expect((await find('after:2024-01-11')).sort()).toEqual([post(11), post(12)]);
});

test('posts that turn into a notice or an alert are gone once, and then come back', async () => {
  const { notices, post, recrawl, find, urls } = await crawlBoard(9);
  const deleted = framed('<h2>notices</h2><p>존재하지 않는 게시물입니다.</p>');
  for (const id of [9, 8, 7, 6]) notices.replaced.set(id, deleted);
  notices.replaced.set(4, '<script>alert("잘못된 접근입니다.");history.back();</script>');
  notices.replaced.set(2, page('Error', 'Sorry, the page you requested was not found.'));
  const gone = [2, 4, 6, 7, 8, 9].map(post);
  const found = async (change: string) =>
    (await urls()).flatMap((row) => (row.change === change ? row.url : [])).sort();

  await recrawl();
  expect(await found('gone')).toEqual(gone);
  expect((await find('is:gone')).sort()).toEqual(gone);

  expect((await recrawl()).changes).toMatchObject({ new: 0, changed: 0, gone: 0 });

  notices.replaced.clear();
  await recrawl();
  expect([...(await found('new')), ...(await found('changed'))].sort()).toEqual(gone);
  expect(await find(prose('notices 4', 2))).toEqual([post(4)]);
});

test('a page that speaks of missing things has only changed', async () => {
  const site = await serveSite({
    '/': linksTo('/item', '/help'),
    '/item': page('Kettle', prose('kettle', 40)),
    '/help': page('Page not found', `What the error means. ${prose('help')}`),
  });
  const { recrawl } = await crawl(site.url());
  site.routes['/item'] = page('Kettle', `${prose('kettle', 40)}</p><p>This item is no longer available.`);
  site.routes['/help'] = page('Page not found', `What to do about it. ${prose('advice')}`);

  expect((await recrawl()).changes).toMatchObject({ changed: 2, gone: 0 });
});

test('a linked 404 and a permanent redirect are asked for again, and an unlinked 404 once a page links to it', async () => {
  const site = await serveSite({
    '/': linksTo('/early', '/moved', '/old'),
    '/moved': redirectTo('/wrong', 301),
    '/wrong': linksTo(),
    '/right': linksTo(),
  });
  const { recrawl, why } = await crawl(site.url());
  Object.assign(site.routes, {
    '/': linksTo('/early', '/moved'),
    '/early': linksTo(),
    '/moved': redirectTo('/right', 301),
  });

  await recrawl();
  expect(await why(site.url('/early'))).toMatchObject({ state: 'indexed', change: 'new' });
  expect(await why(site.url('/right'))).toMatchObject({ state: 'indexed', change: 'new' });

  site.log.length = 0;
  await recrawl();
  expect(site.pageRequests).not.toContain('/old');

  Object.assign(site.routes, { '/': linksTo('/old'), '/old': linksTo() });
  await recrawl();
  expect(await why(site.url('/old'))).toMatchObject({ state: 'indexed', change: 'new' });
});

test('a weekly schedule is due at its first time after the last run, also if that is long past', async () => {
  const day = (date: number, hour: number, minute = 0) => new Date(2024, 0, date, hour, minute).getTime();
  const next = (endedAt: number, scheduledAt: number, notes = {}) =>
    nextRecrawlTime(
      { ...NO_SCHEDULE, recrawlAt: { days: ['mon', 'thu'], time: '07:30' }, scheduledAt } as CrawlConfig,
      { ...blankNotes, phase: 'finished', endedAt, ...notes },
    );

  // 1 January 2024 was a Monday.
  expect(await next(day(1, 7), 0)).toBe(day(1, 7, 30));
  expect(await next(day(1, 8), 0)).toBe(day(4, 7, 30));
  expect(await next(day(1, 8), day(5, 12))).toBe(day(8, 7, 30));
  expect(await next(day(1, 8), 0, { phase: 'stopped', stoppedByExit: true })).toBe(day(4, 7, 30));
});

test('a schedule starts one quick recrawl after a long sleep, and leaves a stopped crawl alone', async () => {
  const { run, service, ended, ...opened } = await crawlBoard(30);
  const slow = await serveSite({ '/': { body: page('Slow', prose('slow')), after: 2000 } });
  const stopped = await startCrawl(slow.url(), {}, { on: { ...opened, service } });
  await stopped.run.stop();
  expect(await stopped.run.scheduleRecrawl({ everyHours: 1 })).toMatchObject({ nextRecrawlAt: null });
  await run.scheduleRecrawl({ at: { days: ['sun'], time: '03:00' }, quick: true });
  await expect(run.scheduleRecrawl({ at: { days: ['sun'], time: '03:00' }, everyHours: 1 })).rejects.toThrow('either');
  opened.site.log.length = 0;

  expect(await startDueRecrawls(service, Date.now() + 30 * 86_400_000, fail)).toEqual([opened.id]);

  expect((await ended()).changes).toMatchObject({ new: 0 });
  expect(opened.site.log.length).toBeLessThan(15);
});

test('a saved search reports a page once, when it comes to match', async () => {
  const { notices, post, run, recrawl, events } = await crawlBoard(3);
  const about = (id: number, text: string) => notices.replaced.set(id, page(`Post ${id}`, `${prose(`${id}`)} ${text}`));
  about(1, 'tender');
  await recrawl();
  expect(await run.saveSearch({ query: 'tender' })).toEqual([{ query: 'tender', matches: [], total: 0 }]);
  notices.posts = 4;
  for (const id of [1, 2, 4]) about(id, 'A tender is open.');

  await recrawl();

  const [found] = await run.checkSavedSearches();
  expect(found?.matches.map(({ url }) => url).sort()).toEqual([post(2), post(4)]);
  expect(events.filter(({ type }) => type === 'matches')).toHaveLength(1);
  expect(await run.checkSavedSearches()).toEqual([]);
  expect(await run.listSavedSearches()).toMatchObject([{ total: 2 }]);
  expect(await run.markSearchRead({ query: 'tender' })).toMatchObject([{ total: 0 }]);
  expect(await run.removeSavedSearch({ query: 'tender' })).toEqual([]);
  await expect(run.removeSavedSearch({ query: 'tender' })).rejects.toThrow('No such search');
});
