import { expect, test } from 'vitest';
import { IgnoredParameters, normalizeIgnoreRule } from '../../main/crawl/rules/ignored-parameters.ts';
import { suspectParameter } from '../../main/service/status/trap-parameter.ts';
import { toAddress } from '../../main/url/canonical.ts';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite } from '../support/site.ts';

test.each([
  ['sid', 'http://a.org/p?sid=1', 'http://a.org/p'],
  ['sid', 'http://a.org/p?sid=1&id=2&sid=3&x', 'http://a.org/p?id=2&x'],
  ['sid', 'http://a.org/p?xsid=1&id=sid', undefined],
  ['jsessionid', 'http://a.org/p;jsessionid=F3?id=2', 'http://a.org/p?id=2'],
  ['sid', 'http://a.org/?p=x.git;sid=1;a=tree', 'http://a.org/?p=x.git;a=tree'],
  ['f[*]', 'http://a.org/?f%5B0%5D=red&q=a+b', 'http://a.org/?q=a+b'],
  ['정렬', 'http://a.org/?정렬=1', 'http://a.org/'],
  ['A.org:8080?sid', 'https://a.org/p?sid=1', 'https://a.org/p'],
  ['a.org?sid', 'http://b.org/p?sid=1', undefined],
  ['https://a.org/shop/?sort', 'http://a.org/shop/hats?sort=up', 'http://a.org/shop/hats'],
  ['a.org/shop/?sort', 'http://a.org/news/?sort=up', undefined],
])('ignoring %s folds %s into %s', (rule, url, folded) => {
  const saved = normalizeIgnoreRule(rule);
  expect(normalizeIgnoreRule(saved)).toBe(saved);
  expect(new IgnoredParameters([saved]).fold(toAddress(url)!)?.address.href).toBe(folded);
});

test.each(['', 'a b', 'sid=1', 'a.org?', 'a.org/x', 'a&b', '/shop?sort', 'x'.repeat(3000)])(
  '"%.20s" is refused',
  (rule) => {
    expect(() => normalizeIgnoreRule(rule)).toThrow('does not name a parameter');
  },
);

test.each([
  ['session-token', { name: 'sid' }, 'a.org/t/{n}?sid={id}', 'http://a.org/t/1?sid=x', 'a.org?sid'],
  ['session-token', { name: ';jsessionid' }, 'a.org/{...}', 'http://a.org/t;jsessionid=x', 'a.org?jsessionid'],
  ['idle-parameter', { name: 'sort' }, 'a.org/shop/{n}?sort={any}', 'http://a.org/shop/1?sort=x', 'a.org/shop/?sort'],
  ['views', { added: 'do=edit' }, 'a.org/doku.php?do=edit&{...}', 'http://a.org/doku.php?do=edit', 'a.org/doku.php?do'],
  ['views', { added: '/print' }, 'a.org/{name}/print', 'http://a.org/x/print', undefined],
  ['idle-parameter', { name: 'index.html' }, 'a.org/{...}', 'http://a.org/x/index.html', undefined],
])('a %s with %o suggests its parameter, if it is one', (kind, evidence, pattern, sample, rule) => {
  const trap = { host: 'a.org', kind, evidence, pattern, samples: [sample] };
  expect(suspectParameter(trap, ['other'])).toEqual(rule && { rule, ignored: false });
  expect(suspectParameter(trap, ['other', '*'])).toEqual(rule && { rule: '*', ignored: true });
});

const LINKS = ['/a?id=1&ref=x', '/a?ref=y&id=1', '/a?id=2&ref=x', '/b?ref=x', '/b'];

test('URLs that differ only in an ignored parameter are fetched once, without it, and why says so', async () => {
  const site = await serveSite({ '/': linksTo(...LINKS), '*': linksTo('/c?ref=z') });

  const { run, why } = await crawl(site.url(), { ignoreParam: ['ref'], sitemaps: 'off' });

  expect(site.pageRequests.toSorted()).toEqual(['/', '/a?id=1', '/a?id=2', '/b', '/c']);
  const folded = { state: 'skipped', reason: 'ignored-parameter', evidence: { name: 'ref', of: site.url('/a?id=1') } };
  expect(await why(site.url('/a?ref=y&id=1'))).toMatchObject({ ...folded, seen: true });
  expect(await why(site.url('/a?id=1&ref=unseen'))).toMatchObject({ ...folded, seen: false });
  expect((await run.inspect({ url: site.url('/a?id=1') })).linksIn).toMatchObject([{ url: site.url() }]);
});

test('URLs that are queued already fold at once, and come back when it is undone', async () => {
  const site = await serveSite({ '/': linksTo(...LINKS), '*': linksTo() });
  const { run, resume, why } = await crawl(site.url(), { maxPages: 1 });

  expect(await run.ignoreParameter({ rule: `${site.url()}?ref` })).toMatchObject({ rule: '127.0.0.1?ref', total: 4 });
  expect((await run.status()).counts).toMatchObject({ queued: 3, skipped: 4 });
  expect((await run.listRules()).ignored).toMatchObject([{ rule: '127.0.0.1?ref' }]);
  await resume({ maxPages: null });
  expect(site.pageRequests.toSorted()).toEqual(['/', '/a?id=1', '/a?id=2', '/b']);

  expect(await run.unignoreParameter({ rule: '127.0.0.1?ref' })).toMatchObject({ total: 4 });
  expect(await why(site.url('/b?ref=x'))).toMatchObject({ state: 'queued' });
  await expect(run.unignoreParameter({ rule: 'ref' })).rejects.toMatchObject({ code: 'no-such-rule' });
});

test('a site that insists on its token is still crawled', async () => {
  const site = await serveSite((url) => {
    if (url.pathname === '/robots.txt') return undefined;
    if (!url.searchParams.has('sid')) return redirectTo(`${url.pathname}?sid=7`);
    return page(url.pathname, prose(url.pathname), '/a?sid=7', '/b?sid=8');
  });

  const { status } = await crawl(site.url(), { ignoreParam: ['sid'] });

  expect(status.counts).toMatchObject({ indexed: 3, redirected: 3, queued: 0 });
});
