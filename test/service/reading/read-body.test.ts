import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parsePdf } from '../../../main/page/formats/pdf.ts';
import { parsePlainText } from '../../../main/page/formats/plain-text.ts';
import { decompress } from '../../../main/util/compression.ts';
import { hrefsOf, PAGE_URL, pdfOf, read } from '../../page/tasks.ts';

const HTML = '<!DOCTYPE html><title>Title</title><a href=b>b</a>';
const PNG = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01', 'latin1');

test.each([
  ['HTML', HTML, 'Text/HTML; charset=utf-8', 'page', 1],
  ['HTML with no type', `\ufeff\n<!-- x -->${HTML}`, null, 'page', 1],
  ['HTML with a stray NUL', `\0${HTML}`, 'text/html', 'page', 1],
  ['XHTML served as XML', '<?xml version="1.0"?><html><script/><a href="b">b</a></html>', 'application/xml', 'page', 1],
  ['HTML served as text', HTML, 'text/plain', 'page', 0],
  ['an empty body', '', 'text/html', 'page', 0],
  ['a PDF under a wrong type', pdfOf([[700, 'Words']]), 'application/octet-stream', 'page', 1],
  ['a damaged PDF', '%PDF-1.4 and no more', 'application/pdf', 'unreadable', 0],
  ['an image served as HTML', PNG, 'text/html', 'not-text', 0],
  ['a style sheet', 'p {}', 'text/css', 'not-text', 0],
  ['XML that is no sitemap', '<data><url><loc>http://x.org/</loc></url></data>', 'text/xml', 'not-text', 0],
  ['a gzip file that is no sitemap', gzipSync('notes'), null, 'not-text', 0],
])('%s is read as what it is', async (_, body, type, kind, links) => {
  const result = await read(body, type);
  expect([result.kind, result.links.length]).toEqual([kind, links]);
});

test('the language of the header counts where the page states none', async () => {
  const result = await read('<p>Hallo', 'text/html', { headers: [['content-language', 'de-AT']] });
  expect(result).toMatchObject({ document: { language: 'de' } });
});

test('plain text is split into paragraphs, and its first line is its title', () => {
  const { title, runs } = parsePlainText('=====\r\nNotes\r\n\r\nOne\r\nline.\n \n\nTwo');
  expect([title, ...runs.map((run) => run.text.trim())]).toEqual(['Notes', '===== Notes', 'One line.', 'Two']);
});

test('a PDF gives its paragraphs, links and document information', async () => {
  const lines: [number, string][] = [
    [700, 'Annual report'],
    [650, 'The robot gath-'],
    [636, 'ers pages'],
    [622, 'daily.'],
  ];
  const page = await parsePdf(Buffer.from(pdfOf(lines, '/Title (Report) /CreationDate (D:20210304120000Z)')), PAGE_URL);
  const untitled = await parsePdf(Buffer.from(pdfOf(lines, '/Title (Microsoft Word - a.doc)')), PAGE_URL);

  expect(page).toMatchObject({ title: 'Report', date: '2021-03-04', language: 'en-GB' });
  expect(page.runs.map((run) => run.text.trim())).toEqual(['Annual report', 'The robot gathers pages daily.']);
  expect(hrefsOf(page)).toEqual(['http://x.org/cited']);
  expect(untitled.title).toBe('Annual report');
});

test('any body is kept byte for byte, and only a PDF or gzip file can be unreadable', async () => {
  const start = fc.constantFrom('', '<html>', '<urlset><url>', '<feed><entry>', '\x1f\x8b', '\xff\xfe', 'http://');
  const rest = fc.oneof(
    fc.uint8Array({ size: 'medium' }),
    fc.string({ size: 'medium' }).map((text) => Buffer.from(text)),
  );
  const type = fc.constantFrom(null, 'text/html', 'text/plain', 'text/xml', 'application/xhtml+xml');
  await fc.assert(
    fc.asyncProperty(start, rest, type, fc.boolean(), fc.string(), async (start, rest, type, sitemap, value) => {
      const body = Buffer.concat([Buffer.from(start, 'latin1'), rest]);
      const headers = ['link', 'refresh', 'x-robots-tag'].map((name): [string, string] => [name, value]);
      const result = await read(body, type, { sitemap, headers });
      expect(decompress(result.packed)).toEqual(body);
      expect(result.checksum).toBe(createHash('sha256').update(body).digest('base64'));
      if (start !== '\x1f\x8b') expect(result.kind).not.toBe('unreadable');
    }),
    { numRuns: 500 },
  );
});
