import fc from 'fast-check';
import { posix, win32 } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { FileNames, MAX_PATH_CHARS, relativeUrl } from '../../main/export/file-names.ts';

test.each([
  ['http://a.test/', 'a.test/index.html'],
  ['http://a.test:8080/b/c.html', 'a.test_8080/b/c.html'],
  ['http://a.test/view?id=7&b=c/d', 'a.test/view@id=7&b=c_d.html'],
  [`http://a.test/${'공지/새 소식'.normalize('NFD')}`, 'a.test/공지/새 소식.html'],
  ['http://a.test/%B0%F8%C1%F6', 'a.test/공지.html'],
  ['http://a.test/aux./CON', 'a.test/_aux/_CON.html'],
  ['http://a.test/..%2F..%2Fb', 'a.test/_.._b.html'],
])('%s is saved as %s', (url, path) => {
  expect(new FileNames().add(url, '.html')).toBe(path);
});

const PIECES = [
  ...'/ / / / a A . .. %2e%2e %2F %5C %00 %20 : * %3F ? # ~1 con NUL COM1 .html index.html ß SS ı I K \u212a %FF %'.split(
    ' ',
  ),
  ...['한', '한'.normalize('NFD'), 'é', 'e\u0301', '\u200d', '😀', '가'.repeat(90), 'x'.repeat(70), 'CONIN$'],
];
const hosts = fc.constantFrom(
  'a.test',
  'A.test.',
  'index.html',
  'nul',
  '[::1]:81',
  '..',
  `${'h'.repeat(60)}.`.repeat(4),
);
const urls = fc
  .tuple(hosts, fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }))
  .map(([host, pieces]) => `http://${host}/${pieces.join('')}`)
  .filter((url) => URL.canParse(url));
const files = fc.array(fc.tuple(urls, fc.constantFrom('.html', '.png', '.offline.js')), { maxLength: 30 });

test('any addresses get distinct paths that are safe on every system, and stay in the folder', () => {
  fc.assert(
    fc.property(files, (given) => {
      const names = new FileNames(['index.html']);
      const paths = given.map(([url, ending]) => names.add(url, ending));
      for (const path of paths) {
        expect(path.length).toBeLessThanOrEqual(MAX_PATH_CHARS);
        expect(posix.join('/out', path)).toBe(`/out/${path}`);
        expect(win32.resolve('C:\\out', path)).toBe(`C:\\out\\${path.replaceAll('/', '\\')}`);
        expect(
          fileURLToPath(new URL(relativeUrl(paths[0]!, path), `file:///out/${encodeURI(paths[0]!)}`), {
            windows: false,
          }),
        ).toBe(`/out/${path}`);
        for (const name of path.split('/')) {
          expect(name).not.toMatch(/[<>:"\\|?*\p{C}]|[. ]$|^[. ]|^(con|conin\$|prn|aux|nul|com\d|lpt\d) *(\.|$)/iu);
          expect(Math.max(Buffer.byteLength(name), name.normalize('NFD').length)).toBeLessThanOrEqual(255);
        }
      }
      const seen = ['index.html', ...paths].map((path) => path.normalize('NFD').toUpperCase());
      expect(new Set(seen).size).toBe(seen.length);
      expect(seen.filter((file) => seen.some((other) => other.startsWith(`${file}/`)))).toEqual([]);
    }),
  );
});
