import { expect, test } from 'vitest';
import type { SettingsChange } from '../../shared/settings.ts';
import { crawl, startCrawl } from '../support/crawl.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite, type Handler } from '../support/site.ts';

const marked: Handler = (url) => page(prose(url.href, 2), `wanted ${prose(url.href)}`, `${url.pathname}/next`);
const kinds = (remedies: { kind: string }[]) => remedies.map(({ kind }) => kind);

test.for<[string, string, SettingsChange]>([
  ['not-included', '/other/page', { include: ['/docs/'] }],
  ['out-of-scope', '/other/page', { scope: 'path' }],
  ['max-depth', '/docs/page', { maxDepth: 0 }],
  ['max-pages', '/docs/page', { maxPages: 1 }],
  ['max-pages-per-host', '/docs/page', { maxPagesPerHost: 1 }],
  ['url-too-long', `/docs/${'long'.repeat(20)}`, { maxUrlLength: 60 }],
  ['action-link', '/docs/vote?id=7', { maxDepth: 1 }],
])(
  'a page kept out as %s is fetched alone on a finished crawl, and undo takes it back',
  async ([reason, path, settings]) => {
    const site = await serveSite({ '/docs/': linksTo('/docs/first', path), '/docs/first': linksTo(), [path]: marked });
    const { run, ended, why, find } = await crawl(site.url('/docs/'), settings);
    const url = site.url(path);
    const before = await run.inspect({ url });
    expect([before.why.reason, before.remedies[0]?.kind]).toEqual([reason, 'fetch-page']);
    site.log.length = 0;

    expect(await run.applyRemedy({ url })).toMatchObject({ started: true, action: { name: 'fetchPage', urls: 1 } });
    await ended();

    expect(site.pageRequests).toEqual([path]);
    expect(await find('wanted')).toEqual([url]);

    await run.undo();

    expect(await why(url)).toMatchObject({ state: before.why.state, reason, depth: 1 });
    expect(await find('wanted')).toEqual([]);
  },
);

test('a page of another site is fetched through its redirect, without the rest of that site', async () => {
  const other = await serveSite({ '/moved': redirectTo('/article'), '/trick': redirectTo('/logout'), '*': marked });
  const site = await serveSite({ '/': linksTo(other.url('/moved'), other.url('/more')) });
  const { run, ended, why, find, recrawl } = await crawl(site.url());
  const url = other.url('/moved');
  expect(kinds((await run.inspect({ url })).remedies)).toEqual(['fetch-page', 'add-root']);
  expect(await run.previewRemedy({ url })).toMatchObject({ queued: 1 });
  expect(await run.previewRemedy({ url, kind: 'add-root' })).toMatchObject({ queued: 2 });

  const { action } = await run.applyRemedy({ url });
  await ended();
  await recrawl();
  await run.applyRemedy({ url: other.url('/trick') }).then(ended);

  expect([...new Set(other.pageRequests)]).toEqual(['/moved', '/article', '/trick']);
  expect(await find('wanted')).toEqual([other.url('/article')]);

  await run.undo({ action: action.id });
  expect(await find('wanted')).toEqual([]);
  expect([(await why(url)).reason, (await why(other.url('/article'))).reason]).toEqual([
    'out-of-scope',
    'out-of-scope',
  ]);
});

test('a page that nothing links to leaves again on undo, until a link to it turns up', async () => {
  const site = await serveSite({ '/': linksTo(), '/orphan': page('Orphan', `wanted ${prose('orphan')}`) });
  const { run, ended, why, find, recrawl } = await crawl(site.url());
  const url = site.url('/orphan');

  await run.applyRemedy({ url }).then(ended);
  expect(await find('wanted')).toEqual([url]);
  await run.undo();
  expect([await find('wanted'), (await why(url)).reason]).toEqual([[], 'fetch-undone']);

  site.routes['/'] = linksTo('/orphan');
  await recrawl();
  expect(await find('wanted')).toEqual([url]);
});

test('in a folder cycle one page can be fetched, and allowing the trap shows on its card', async () => {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '*': page('Index', 'files', 'sub/') });
  const { run, ended } = await crawl(site.url());
  const url = (await run.listUrls({ state: 'held' })).rows[0]!.url;
  const [trap] = await run.listTraps();
  expect((await run.inspect({ url })).remedies).toEqual([
    { kind: 'fetch-page', subjects: [url] },
    { kind: 'allow-trap', subjects: [trap!.pattern] },
  ]);
  site.log.length = 0;

  await run.applyRemedy({ url }).then(ended);
  expect(site.pageRequests).toEqual([new URL(url).pathname]);

  const next = (await run.listUrls({ state: 'held' })).rows[0]!.url;
  await run.applyRemedy({ url: next, kind: 'allow-trap' });
  expect((await run.listTraps())[0]!.ruling).toMatchObject({ action: 'allowed', own: true });
  await run.undo();
  expect(await ended()).toMatchObject({ ending: 'complete' });
});

test('robots.txt gives way only for a whole host, and the preview counts what it had kept out', async () => {
  const site = await serveSite({
    '/robots.txt': plainText('User-agent: *\nDisallow: /secret/'),
    '/': linksTo('/secret/1', '/secret/2'),
    '*': linksTo(),
  });
  const { run, ended } = await crawl(site.url());
  const input = { url: site.url('/secret/1'), kind: 'ignore-robots' } as const;
  expect((await run.inspect(input)).remedies).toEqual([{ kind: 'ignore-robots', subjects: ['127.0.0.1'] }]);
  await expect(run.applyRemedy({ url: input.url })).rejects.toMatchObject({ code: 'cannot-fetch' });
  await expect(run.applyRemedy({ ...input, kind: 'release' })).rejects.toMatchObject({ code: 'no-such-remedy' });

  expect(await run.previewRemedy(input)).toMatchObject({ queued: 2 });
  await run.applyRemedy(input).then(ended);

  expect(site.pageRequests.toSorted()).toEqual(['/', '/secret/1', '/secret/2']);
  await run.undo();
  expect((await run.getSetup()).settings.ignoreRobots).toEqual([]);
});

test('unblocking a page lifts every rule that covers it, and undo puts each back on its own list', async () => {
  const site = await serveSite({ '/': linksTo('/a/1'), '*': linksTo() });
  const { run, ended, why } = await crawl(site.url(), {}, { blacklist: [{ rule: '/a/', note: 'own' }] });
  await run.block({ rule: '*/1', reach: 'all' });
  const before = await run.listRules();

  await run.applyRemedy({ url: site.url('/a/1'), kind: 'unblock' }).then(ended);
  expect(await why(site.url('/a/1'))).toMatchObject({ state: 'indexed' });

  await run.undo();
  expect(await run.listRules()).toEqual(before);
});

test('a stopped crawl is not started by a remedy, and undo leaves no trace of the URL', async () => {
  const site = await serveSite({ '/': linksTo('/1', '/2'), '*': linksTo() });
  const { run, urls, ended } = await startCrawl(site.url(), { delay: 60_000 });
  await run.stop().then(ended);
  const before = [await urls(), (await run.listPatterns()).rows.length];

  expect(await run.applyRemedy({ url: site.url('/new/page') })).toMatchObject({ started: false });
  await run.undo();

  expect([await urls(), (await run.listPatterns()).rows.length]).toEqual(before);
});

test.for([
  ['everything', 'retry'],
  ['everything', 'resume'],
  ['only its pages', 'retry'],
  ['only its pages', 'resume'],
])('with a password on %s, the problem names it, and once it is corrected %s fetches', async ([guarded, command]) => {
  const site = await serveSite((url, request, response) => {
    const isOpen = url.pathname === '/robots.txt' && guarded !== 'everything';
    if (!isOpen && request.headers.authorization !== `Basic ${btoa('me:right')}`) return { status: 401 };
    return url.pathname === '/' ? linksTo()(url, request, response) : undefined;
  });
  const access = (basicAuth: string) => ({ sites: [{ origin: site.url(), basicAuth }] });
  const { run, status, resume } = await crawl(site.url(), {}, { access: access('me:wrong') });
  expect(status.problem?.message).toContain('password');

  await run.changeSetup({ access: access('me:right') });
  if (command === 'retry') await run.retry();

  expect(await resume()).toMatchObject({ problem: null, counts: { indexed: 1 } });
});
