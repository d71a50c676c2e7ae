import { load } from 'cheerio';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { sitemapXml } from '../../main/export/sitemap.ts';
import { Readers } from '../../main/service/queries/readers.ts';
import { Library } from '../../main/store/library.ts';
import { Locations } from '../../main/store/locations.ts';
import { cli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { exported } from '../support/exported.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, page, prose, redirectTo, serveSite } from '../support/site.ts';

const text = async (...given: Parameters<typeof exported>) => readFileSync(await exported(...given), 'utf8');
const locations = (xml: string) =>
  load(xml, { xml: true })('loc')
    .toArray()
    .map((element) => load(element).text());

test('CSV has a byte order mark, no formula and no cell too long for Excel; JSON Lines has the whole text', async () => {
  const titles = ['=1+1', '+1', '-1', '@SUM(A1)', '＝1', '한글, "따옴표"'];
  const long = prose('long', 8000);
  const site = await serveSite({
    '/': linksTo('/long', ...titles.map((_, n) => `/${n}`)),
    '/long': page('Long', long),
    ...Object.fromEntries(titles.map((title, n) => [`/${n}`, page(title, prose(title))])),
  });
  const done = await crawl(site.url());

  const csv = await text(done, { what: 'pages', format: 'csv' });

  expect(csv).toMatch(/^\uFEFFurl,.*\r\n/);
  const rows = Papa.parse<string[]>(csv, { skipEmptyLines: true }).data;
  expect(rows.map((row) => row[1])).toEqual(expect.arrayContaining(["'=1+1", "'@SUM(A1)", '한글, "따옴표"']));
  expect(rows.flat().filter((cell) => /^\s*[=+\-@＝]/.test(cell) || cell.length > 32_767)).toEqual([]);
  expect(await text(done, { what: 'pages', format: 'jsonl' })).toContain(long);
});

test("a sitemap lists one site's indexed pages, escaped, and names the other sites", async () => {
  const other = await serveSite({ '/': linksTo() });
  const site = await serveSite({
    '/': linksTo('/a?x[0]=1&y=|', '/dated', '/copy', '/hidden', '/old', '/missing', '/shop?ref=menu'),
    '/shop?ref=menu': `<link rel="canonical" href="/shop">${page('Shop', prose('shop'))}`,
    '/a?x[0]=1&y=|': linksTo(),
    '/dated': { headers: { 'last-modified': 'Tue, 02 Jan 2024 03:04:05 GMT' }, body: page('Dated', prose('dated')) },
    '/copy': page('Dated', prose('dated')),
    '/hidden': page('Hidden', `<meta name="robots" content="noindex">${prose('hidden')}`),
    '/old': redirectTo('/dated'),
  });
  const done = await crawl([site.url(), other.url()], { perHost: 1 });

  const xml = await text(done, { what: 'sitemap' });

  expect(locations(xml)).toEqual(['/', '/a?x%5B0%5D=1&y=%7C', '/dated', '/shop'].map((path) => site.url(path)));
  expect(xml).toContain('<lastmod>2024-01-02T03:04:05Z</lastmod>');
  expect(xml).toContain(`of their own: ${other.url('')} -->`);
  expect(locations(await text(done, { what: 'sitemap', site: other.url() }))).toEqual([other.url()]);
  await expect(text(done, { what: 'sitemap', site: 'example.org' })).rejects.toMatchObject({ code: 'empty-sitemap' });
});

test('pages too many for one sitemap come in parts, and none is dropped unsaid', async () => {
  const site = await serveSite(linksTo('/1', '/2', '/3', '/4'));
  const done = await crawl(site.url());
  const readers = new Readers(new Library(done.library), new Locations());
  const part = (part?: number) =>
    readers.read(done.id, async (source) => {
      let xml = '';
      for await (const piece of sitemapXml(source, { part }, { urls: 2, bytes: 10_000 })) xml += piece;
      return locations(xml);
    });

  expect([await part(1), await part(2), await part(3)].map(({ length }) => length)).toEqual([2, 2, 1]);
  for (const wrong of [undefined, 4]) await expect(part(wrong)).rejects.toMatchObject({ facts: { parts: 3 } });
  await readers.close();
});

test('the HTML report keeps crawled text as text, loads nothing, and speaks Korean', async () => {
  const hostile = '&lt;img src=x onerror=alert(1)&gt;';
  const site = await serveSite({ '/': page('Home', `${prose('home')} <a href="/gone'x">${hostile}</a>`) });
  const done = await crawl(site.url(), {}, { name: '</title><script>x</script>' });

  const $ = load(await text(done, { what: 'report', language: 'ko' }));

  expect($('script, img, link, iframe')).toHaveLength(0);
  expect([$('#broken-links h3').text(), $('#broken-links q').text()]).toEqual([
    '깨진 링크 (1)',
    '<img src=x onerror=alert(1)>',
  ]);
});

test('an export that is refused leaves the file that was there', async () => {
  const done = await crawl((await serveSite(linksTo())).url());
  const out = join(scratchFolder(), 'kept');
  writeFileSync(out, 'kept');

  const wrong = [
    ['sitemap', '--part', '2'],
    ['warc', '--format', 'csv'],
  ];
  for (const args of wrong) expect((await cli('export', ...args, '--out', out, '--data', done.id)).code).toBe(2);

  expect(readFileSync(out, 'utf8')).toBe('kept');
});
