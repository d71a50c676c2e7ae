import { describe, expect, test } from 'vitest';
import { pdfOf } from '../page/tasks.ts';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite, type Answer, type Handler } from '../support/site.ts';

const asPdf = (body: string): Answer => ({ headers: { 'content-type': 'application/pdf' }, body });

test.each([
  ['a frame', (to: string) => `<frameset rows="100%,*"><frame src="${to}"></frameset>`],
  ['a script', (to: string) => `<script>location.replace('${to}')</script>`],
])('a root that is only %s leads to another host, after a redirect and over a resume too', async (_name, stub) => {
  const real = await serveSite({ '/': linksTo('/a'), '/a': linksTo('/b'), '/b': linksTo() });
  const site = await serveSite({ '/': redirectTo('/start'), '/start': stub(real.url()) });

  const { resume } = await crawl(site.url(), { maxPages: 3 });
  await resume({ maxPages: null });

  expect(real.pageRequests).toEqual(['/', '/a', '/b']);
});

test("a deeper page's frame or script leads to no other host", async () => {
  const other = await serveSite(linksTo());
  const site = await serveSite({
    '/': linksTo('/frame', '/away', '/moved'),
    '/frame': `<iframe src="${other.url()}"></iframe>`,
    '/away': `<script>location = '${other.url('/a')}'</script>`,
    '/moved': `<script>location = '/new'</script>`,
    '/new': linksTo(),
  });

  await crawl(site.url());

  expect([other.log, site.pageRequests.at(-1)]).toEqual([[], '/new']);
});

describe('a page that sets a cookie and reloads itself', () => {
  const cookie = { 'set-cookie': 'seen=1' };

  test.each<[string, Answer]>([
    ['a meta refresh', { headers: cookie, body: '<meta http-equiv=refresh content=1>Checking your browser' }],
    ['a Refresh header', { headers: { ...cookie, refresh: '0; url=/' }, body: 'Wait' }],
    ['a script', { headers: cookie, body: '<script>location.reload()</script>' }],
    ['a script alone', { body: `<script>document.cookie = 'seen=1; path=/'; location.href = location.href</script>` }],
  ])('by %s is asked for again', async (_name, wall) => {
    const behindWall: Handler = ({ pathname }, { headers }) =>
      headers.cookie === 'seen=1' ? page(pathname === '/' ? 'Walrus' : 'Inner', prose(pathname), '/a') : wall;
    const site = await serveSite({ '/': behindWall, '/a': behindWall });

    const { find } = await crawl(site.url());

    expect(site.pageRequests).toEqual(['/', '/', '/a']);
    expect(await find('walrus')).toEqual([site.url()]);
  });

  test('without end is asked for three times, and one with content only once', async () => {
    const reloading =
      (text: string): Handler =>
      () => ({
        headers: { 'set-cookie': `n=${site.log.length}`, refresh: '1' },
        body: page('Scores', text, '/scores'),
      });
    const site = await serveSite({ '/': reloading('Wait'), '/scores': reloading(prose('scores', 200)) });

    await crawl(site.url());

    expect(site.pageRequests).toEqual(['/', '/', '/', '/scores']);
  });
});

test('embedded documents are read, and those with no text say so', async () => {
  const site = await serveSite({
    '/': `<p>${prose('root')}<embed src=/a.pdf><object data=/scan-1.pdf></object><a href=/scan-2.pdf>Deed</a>`,
    '/a.pdf': asPdf(pdfOf([[700, 'Walrus census']])),
    '/scan-1.pdf': asPdf(pdfOf([], '/Producer (one)')),
    '/scan-2.pdf': asPdf(pdfOf([], '/Producer (two)')),
  });

  const { find, why, run } = await crawl(site.url());

  expect(await find('walrus')).toEqual([site.url('/a.pdf')]);
  expect(await why(site.url('/scan-2.pdf'))).toMatchObject({ state: 'indexed', reason: 'no-text' });
  expect((await run.report()).sections.find(({ kind }) => kind === 'no-text')?.findings).toMatchObject([
    { url: site.url('/scan-1.pdf'), related: [{ url: site.url() }] },
    { url: site.url('/scan-2.pdf') },
  ]);
});
