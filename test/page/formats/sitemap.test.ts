import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MAX_SITEMAP_BYTES } from '../../../main/page/limits.ts';
import { conformanceFile, conformanceRows, noConformanceData } from '../../support/conformance.ts';
import { hrefsOf, PAGE_URL, read } from '../tasks.ts';

const [A, B] = ['http://x.org/a?b&c', 'http://x.org/b'];
const A_XML = A.replace('&', '&amp;');
const URLSET = `<?xml version="1.0"?><!-- made --><urlset><url><image:image><image:loc>http://x.org/i.png</image:loc></image:image>
  <loc> ${A_XML} </loc></url><url><loc><![CDATA[${B}]]></loc></url></urlset>`;
const RSS = `<rss><channel><link>http://x.org/</link><image><url>http://x.org/i.png</url></image><item><link>${A_XML}</link></item>
  <item><guid>${B}</guid></item><item><guid isPermaLink="false">http://x.org/id</guid></item></channel></rss>`;
const ATOM = `<feed><link href="/"/><entry><link rel="edit" href="/edit"/><link href="${A_XML}"/></entry>
  <entry><link rel="alternate" href="/b"/></entry></feed>`;
const WARNING = '<br />\n<b>Warning</b>:  Undefined variable $a in <b>/www/map.php</b> on line <b>3</b><br>\n';

test.each([
  ['XML', URLSET, 'application/xml', false],
  ['XML served as HTML', URLSET, 'text/html', false],
  ['XML in UTF-16', Buffer.from(`\ufeff${URLSET}`, 'utf16le'), 'text/xml', false],
  ['XML cut short', URLSET.replace('</urlset>', '<url><loc>http://x.org/hal'), 'text/xml', true],
  ['XML gzipped twice', gzipSync(gzipSync(URLSET)), 'application/gzip', true],
  ['XML after a warning', WARNING.repeat(50) + URLSET, 'text/html', false],
  ['RSS after a plain warning', `\nDeprecated: a < b & c in feed.php\n${RSS}`, 'application/rss+xml', false],
  ['XML after any output', `cache miss<p>${URLSET}`, 'text/html', true],
  ['text after a warning', `${WARNING}${A}\n${B}`, 'text/html', true],
  ['RSS', RSS, 'application/rss+xml', false],
  ['Atom', ATOM, null, false],
  ['text', `\ufeff# ours\r\n${A}\r\n\r\n ${B} \r${B}`, 'text/plain', true],
  ['text under an odd type', `${A}\n${B}`, 'application/x-list', true],
])('a sitemap in %s gives its pages', async (_, body, type, sitemap) => {
  const result = await read(body, type, { sitemap });
  expect([result.kind, hrefsOf(result)]).toEqual(['sitemap', [A, B]]);
  expect(result.links.filter((link) => link.sitemap || link.nofollow)).toEqual([]);
});

test("HTML's entities are decoded, and translations are listed", async () => {
  const xml = `<urlset><url><loc>&nbsp;http://x.org/caf&eacute;?a&AMP;copy=1</loc>
    <xhtml:link rel="alternate" hreflang="ko" href="${B}"/></url></urlset>`;
  expect(hrefsOf(await read(xml, 'text/xml'))).toEqual(['http://x.org/caf%C3%A9?a&copy=1', B]);
});

test('a page about sitemaps stays a page', async () => {
  expect((await read(`<!doctype html><p>Warning: not this<textarea>${URLSET}</textarea>`)).kind).toBe('page');
});

test('an index names its sitemaps as such, and never itself', async () => {
  const entries = [PAGE_URL, B].map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('');
  expect((await read(`<sitemapindex>${entries}</sitemapindex>`, 'text/xml')).links).toMatchObject([
    { href: B, sitemap: true },
  ]);
});

test('a list of addresses is a sitemap only if it was called one', async () => {
  expect((await read(B, 'text/plain')).kind).toBe('page');
  expect((await read(B, 'text/plain', { url: 'http://x.org/sitemap.txt' })).kind).toBe('sitemap');
});

test('an HTML page named as a sitemap is read as a page', async () => {
  expect(await read(`<a href=${B}>b</a>`, 'text/html', { sitemap: true })).toMatchObject({
    kind: 'page',
    links: [{ href: B }],
  });
});

test('a gzip bomb is refused by its size, and endless nesting is cut off', async () => {
  const bomb = gzipSync(gzipSync(Buffer.alloc(MAX_SITEMAP_BYTES + 1, ' '), { level: 1 }));
  expect(await read(bomb)).toMatchObject({
    kind: 'unreadable',
    detail: expect.stringContaining(`${MAX_SITEMAP_BYTES}`),
  });
  expect(hrefsOf(await read(URLSET.replace('</urlset>', '<a>'.repeat(500_000))))).toEqual([A, B]);
});

test.skipIf(noConformanceData)('the crawler-commons sitemaps give the stated number of URLs', async () => {
  const rows = conformanceRows<{ file: string; urls: number }>('sitemaps.jsonl');
  expect(rows).toHaveLength(14);
  for (const { file, urls } of rows) {
    const { links } = await read(readFileSync(conformanceFile(`sitemaps/${file}`)), null, { sitemap: true });
    expect([file, links.length]).toEqual([file, urls]);
  }
});
