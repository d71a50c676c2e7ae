import { expect, test } from 'vitest';
import type { SettingsChange } from '../../shared/settings.ts';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, serveSite, type Answer } from '../support/site.ts';

const meta = (content: string, name = 'robots') => `<meta name="${name}" content="${content}">`;
const header = (...values: string[]) => ({ 'x-robots-tag': values });

/** A crawl in which `/page` speaks of a walrus and is the only way to `/next`. */
async function crawlPage(head: string, headers: Answer['headers'] = {}, settings: SettingsChange = {}) {
  const body = head + page('Zoo', 'The walrus sleeps on drifting ice.', '/next');
  const site = await serveSite({ '/': linksTo('/page'), '/page': { headers, body }, '/next': linksTo() });
  const crawled = await crawl(site.url(), settings);
  const indexed = (await crawled.find('walrus')).includes(site.url('/page'));
  return { ...crawled, site, indexed, followed: site.pageRequests.includes('/next') };
}

test.each([
  ['NONE in capitals', '<META NAME="ROBOTS" CONTENT="NONE">', {}, false, false],
  ['NONE inside a comment', '<!-- <META NAME="ROBOTS" CONTENT="NONE"> -->', {}, true, true],
  ['all', meta('all'), {}, true, true],
  ['noindex, follow', meta('noindex, follow'), {}, false, true],
  ['index, nofollow', meta('index,nofollow'), {}, true, false],
  ['a META for us', meta('NoIndex', 'CRAWLDECK'), {}, false, true],
  ['directives for another robot', meta('none', 'otherbot'), header('otherbot: noindex, nofollow'), true, true],
  ['a header for all', '', header('NONE'), false, false],
  ['a header for us after one for another', '', header('otherbot: noindex', 'Crawldeck: nofollow'), true, false],
  ['a header for all after one for another', '', header('otherbot: nofollow', 'noindex'), false, true],
  ['a header and a META that disagree', meta('index, nofollow'), header('noindex, follow'), false, false],
])('%s', async (_, head, headers, indexed, followed) => {
  expect(await crawlPage(head, headers)).toMatchObject({ indexed, followed });
});

test('a URL that a directive kept out names it as the reason', async () => {
  const { why, site } = await crawlPage(meta('none'));

  expect(await why(site.url('/page'))).toMatchObject({ state: 'fetched', reason: 'noindex' });
  expect(await why(site.url('/next'))).toMatchObject({ state: 'skipped', reason: 'nofollow' });
});

test('directives follow the product token of a changed User-Agent', async () => {
  const head = meta('noindex', 'acmebot') + meta('nofollow', 'crawldeck');

  expect(await crawlPage(head, {}, { userAgent: 'AcmeBot/2.0' })).toMatchObject({ indexed: false, followed: true });
});

test.each([
  ['META', meta('noarchive'), {}],
  ['header', '', header('noarchive')],
])('a noarchive %s leaves the title, links and index terms, and none of the text', async (_, head, headers) => {
  const { run, site, followed } = await crawlPage(head, headers);
  const url = site.url('/page');

  const found = await run.search({ query: 'walrus' });
  const exported = JSON.stringify(await run.exportChunk({ what: 'pages' }));

  expect(followed).toBe(true);
  expect(found.results).toMatchObject([{ url, title: 'Zoo', snippet: '' }]);
  expect(exported).toContain(prose(site.url()));
  expect(exported).not.toContain('drifting');
  await expect(run.cachedCopy({ url })).rejects.toMatchObject({ code: 'no-cached-copy' });
});

test('a rel=nofollow link is not followed, unless an ordinary link leads there too', async () => {
  const site = await serveSite({
    '/': '<a href=/never rel="ugc NOFOLLOW">1</a> <a href=/later rel=nofollow>2</a> <a href=/other>3</a>',
    '/other': linksTo('/later'),
    '/later': linksTo(),
  });

  const { why } = await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', '/other', '/later']);
  expect(await why(site.url('/never'))).toMatchObject({ state: 'skipped', reason: 'nofollow' });
});

test('nofollow also holds for a meta refresh', async () => {
  const site = await serveSite({ '/': `${meta('nofollow')}<meta http-equiv=refresh content="0;url=/next">` });

  await crawl(site.url());

  expect(site.pageRequests).toEqual(['/']);
});

test('--ignore-robots overrides directives and rel=nofollow', async () => {
  const head = `${meta('none')}<a href=/marked rel=nofollow>a</a>`;

  const crawled = await crawlPage(head, header('noarchive'), { ignoreRobots: ['127.0.0.1'] });

  expect(crawled).toMatchObject({ indexed: true, followed: true });
  expect(crawled.site.pageRequests).toContain('/marked');
  expect(JSON.stringify(await crawled.run.cachedCopy({ url: crawled.site.url('/page') }))).toContain('drifting');
});

test.each([
  ['an element', '<link rel=canonical href=/story>', {}],
  ['a Link header', '', { link: '</story>; rel="canonical"' }],
])('rel=canonical in %s folds a page into one that is nearly the same', async (_, head, headers) => {
  const text = `walrus ${prose('story', 200)}`;
  const site = await serveSite({
    '/': linksTo('/print'),
    '/print': { headers, body: head + page('Story', `${text} printed copy`, '/story') },
    '/story': page('Story', text),
  });

  const { why, find } = await crawl(site.url());

  expect(await why(site.url('/print'))).toMatchObject({ state: 'duplicate', reason: 'canonical-copy' });
  expect(await find('walrus')).toEqual([site.url('/story')]);
});

test.each(['/', 'file:///page', 'http://elsewhere.test/page'])('rel=canonical to %s is ignored', async (href) => {
  expect(await crawlPage(`<link rel=canonical href="${href}">`)).toMatchObject({ indexed: true, followed: true });
});
