import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { fileNameOf } from '../../main/page/file-name.ts';
import { safeFileName } from '../../shared/safe-file-name.ts';

const NAME = '입찰 공고.hwp';
const raw = (encoding: string) => iconv.encode(NAME, encoding).toString('latin1');
const escaped = (encoding: string) => iconv.encode(NAME, encoding).toString('hex').replace(/../g, '%$&');
const nameIn = (header: string) => fileNameOf('http://x.org/download.do?id=1', [['content-disposition', header]]);

test.each([
  [`attachment; filename="${raw('utf8')}"`, NAME],
  [`attachment;filename=${raw('euc-kr')};`, NAME],
  [`attachment; filename="${escaped('utf8')}"`, NAME],
  [`attachment; FileName=${escaped('euc-kr')}`, NAME],
  [`attachment; filename=${encodeURIComponent(NAME).replace('%20', '+')}`, NAME],
  [`attachment; filename="x.hwp"; filename*=UTF-8''${escaped('utf8')}`, NAME],
  [`attachment; filename*=euc-kr'ko'${escaped('euc-kr')}; filename=x.hwp`, NAME],
  [`inline; filename="=?UTF-8?B?${Buffer.from(NAME).toString('base64')}?="`, NAME],
  [`filename="${encodeURIComponent(NAME.normalize('NFD'))}`, NAME],
  ['attachment; filename="C++ 100%; \\"new\\".pdf"', 'C++ 100%; "new".pdf'],
  ['attachment; filename="Gr\xf6\xdfe.pdf"', 'Größe.pdf'],
  ['attachment; filename="C:\\upload\\..%2Fa%0D%0Ab.pdf"', 'a b.pdf'],
  ['attachment; filename=""', 'download.do'],
])('%j names %s', (header, name) => {
  expect(nameIn(header)).toBe(name);
});

test('without a header, the address names it', () => {
  expect(fileNameOf(`http://x.org/a/${escaped('euc-kr')};jsessionid=1?v=2`, [])).toBe(NAME);
});

test.each([
  [NAME, NAME],
  ['..', 'file'],
  ['.bashrc', 'bashrc'],
  ['nul.txt', '_nul.txt'],
  ['a:b\u202egpj.exe. ', 'a_b_gpj.exe'],
  [`${'가'.repeat(200)}.hwp`, `${'가'.repeat(65)}.hwp`],
])('%j is saved as %s', (given, name) => {
  expect(safeFileName(given)).toBe(name);
});

test('no header leads out of a folder', () => {
  const pieces = fc.array(fc.oneof(fc.constantFrom('..', '/', '\\', '%2f', '%00', '"', ';', '\xb0', ' '), fc.string()));
  const headers = fc.tuple(fc.constantFrom('filename=', 'filename="', "filename*=utf-16''"), pieces);

  fc.assert(
    fc.property(headers, ([start, rest]) =>
      /^[^./\\][^/\\\p{Cc}]*$/u.test(safeFileName(nameIn(start + rest.join('')))),
    ),
    { seed: 1, numRuns: 500 },
  );
});
