import { load } from 'cheerio';
import { expect, test } from 'vitest';
import { searchRoutes } from '../../main/http/search-routes.ts';
import { cliJson } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, serveSite } from '../support/site.ts';

const HOSTILE = `"'><script>alert(1)</script><img src=x onerror=alert(1)>`;
const escaped = HOSTILE.replaceAll('<', '&lt;');

async function gateway() {
  const moons = Array.from({ length: 12 }, (_, n) => [
    `/${n}`,
    page(`Moon ${n}`, `moon 달빛 ${prose(`${n}`, 10 + n)}`),
  ]);
  const site = await serveSite({
    '/': linksTo("/hostile?'onclick=x", ...moons.map(([path]) => path!)),
    '*': page(escaped, `comet ${escaped}`),
    ...Object.fromEntries(moons),
  });
  const { service, id, run } = await crawl(site.url());
  const routes = searchRoutes(service, id);
  const request = async (path: string, init?: RequestInit) => routes.request(path, init);
  const open = async (path: string, init?: RequestInit) => load(await (await request(path, init)).text());
  return { id, run, request, open };
}

const urlsIn = ($: ReturnType<typeof load>) =>
  $('h2 a')
    .toArray()
    .map(({ attribs }) => attribs.href);

test('GET, POST, JSON, the command line and the window give the same results, page by page', async () => {
  const { id, run, request, open } = await gateway();
  const q = 'moon 달빛 -comet';
  const answer = await run.search({ query: q });
  const urls = (await run.search({ query: q, limit: 20 })).results.map(({ url }) => url);
  const first = await open(`/search?${new URLSearchParams({ q })}`);
  const second = await open(first('a[rel=next]').attr('href')!);

  expect(urls).toHaveLength(12);
  expect([...urlsIn(first), ...urlsIn(second)]).toEqual(urls);
  expect(second('a[rel=next]')).toHaveLength(0);
  expect(urlsIn(await open('/search', { method: 'POST', body: new URLSearchParams({ q }) }))).toEqual(urlsIn(first));
  expect(await (await request(`/api/search?${new URLSearchParams({ q })}`)).json()).toEqual(answer);
  expect(await cliJson('search', q, '--data', id)).toEqual(answer);
});

test('hostile pages and queries stay text', async () => {
  const { request, open } = await gateway();
  const q = `comet ${HOSTILE.replace('"', '')} "`;

  const $ = await open(`/search?${new URLSearchParams({ q, offset: '0' })}`);

  expect($('h2').text()).toBe(HOSTILE);
  expect($('input').attr('value')).toBe(q);
  expect($('script, img, [onerror], [onclick]')).toHaveLength(0);
  expect((await open(`/search?${new URLSearchParams({ q, host: HOSTILE })}`))('script, img')).toHaveLength(0);
  expect((await request('/search')).headers.get('content-security-policy')).toContain("default-src 'none'");
});

test('the page offers a spelling correction, speaks Korean, and names a bad field', async () => {
  const { request, open } = await gateway();

  expect((await open('/search?q=commet'))('a[href="/search?q=comet"]').text()).toBe('comet');
  expect((await open('/search', { headers: { 'accept-language': 'ko-KR,en;q=0.8' } }))('button').text()).toBe('검색');
  expect((await open('/search?q=moon&offset=-1'))('.warning').text()).toContain('offset');
  const refused = await request('/api/search?q=moon&limit=many');
  expect([refused.status, (await refused.json()).problem.facts.field]).toEqual([400, 'limit']);
});

test('the OpenSearch templates lead to results', async () => {
  const { request } = await gateway();

  const $ = load(await (await request('/opensearch.xml')).text(), { xml: true });

  expect($('Url')).toHaveLength(2);
  for (const { attribs } of $('Url').toArray()) {
    const response = await request(attribs.template!.replace('{searchTerms}', 'moon'));
    expect(response.headers.get('content-type')).toContain(attribs.type);
    expect(await response.text()).toContain('달빛');
  }
});
