import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeBody } from '../../main/page/decode.ts';
import { conformanceRows, noConformanceData } from '../support/conformance.ts';

const KOREAN = '똠방각하는 웹 로봇이 문서를 모으는 방법을 설명합니다';
const JAPANESE = 'これは日本語で書かれたページです。ロボットが文書を集める方法について説明しています。';
const CHINESE = '这是一个用中文写的网页，我们在这里介绍网络机器人是如何收集和整理文档的。';
const RUSSIAN = 'Это страница на русском языке, и она рассказывает о том, как робот собирает документы для поиска.';

test.each([
  ['a byte order mark, against the header', `\ufeff${KOREAN}`, 'utf-8', 'text/html; charset=euc-kr'],
  ['a UTF-16 byte order mark', `\ufeff${KOREAN}`, 'utf-16be', 'text/html; charset=utf-8'],
  ['the header, against a meta', `<meta charset=utf-8>${KOREAN}`, 'cp949', 'text/html;Charset="ks_c_5601-1987"'],
  ['a label outside the standard', '똠', 'cp949', 'text/html; charset=MS949'],
  ['a meta, after an unknown label', `<meta charset=euc-kr>${KOREAN}`, 'cp949', 'text/html; charset=bogus'],
  ['a meta of Shift_JIS', '<meta http-equiv=Content-Type content="text/html; charset=Shift_JIS">表', 'sjis', null],
  ['a meta of GBK', '<meta charset="gb2312">镕', 'gbk', 'text/html'],
  ['a late meta', `<!-- ${'x'.repeat(2000)} <meta charset=big5> --><meta charset=gbk>中`, 'gbk', null],
  ['an XML declaration', '<?xml version="1.0" encoding="GBK"?><a><![CDATA[<meta charset=big5>]]>中', 'gbk', 'text/xml'],
  ['detection of UTF-8', '<p>é', 'utf-8', 'text/html'],
  ['detection of a little Korean', '<title>웹 로봇 안내</title>', 'cp949', 'text/html'],
  ['detection of UTF-16', `<urlset>${KOREAN}`, 'utf-16le', 'text/xml'],
  ['detection of big-endian UTF-16', `example.org/${KOREAN}`, 'utf-16be', 'text/plain'],
  ['the fallback for letters whose bytes are Hangul too', '<p>INFORMAÇÃO', 'windows-1252', null],
  ['the fallback for signs whose bytes are Hangul too', '<p>Next »»</p>', 'windows-1252', null],
  ['detection of Korean', KOREAN, 'cp949', 'text/plain'],
  ['detection of Japanese', `<p>${JAPANESE}`, 'sjis', null],
  ['detection of EUC-JP', `<p>${JAPANESE}`, 'euc-jp', null],
  ['detection of Chinese', `<p>${CHINESE}`, 'gbk', null],
  ['detection of Russian', `<p>${RUSSIAN}`, 'windows-1251', null],
  ['the fallback', '<p>“café” €5', 'windows-1252', null],
  [
    'the fallback for French',
    '<p>L’été dernier, à côté de la forêt, les élèves ont préparé un dîner.',
    'windows-1252',
    null,
  ],
])('the encoding comes from %s', (_, text, encoding, contentType) => {
  expect(decodeBody(iconv.encode(text, encoding), contentType).text).toBe(text.replace('\ufeff', ''));
});

test('one broken character does not change the encoding of a UTF-8 page', () => {
  const bytes = Buffer.concat([Buffer.from(KOREAN).subarray(0, 10), Buffer.from(`... ${KOREAN}`)]);
  expect(decodeBody(bytes, null).text).toContain(KOREAN);
});

test.skipIf(noConformanceData)('the html5lib encoding cases pass', () => {
  const all = conformanceRows<{ id: string; html_base64: string; encoding: string; caveat?: string }>('encoding.jsonl');
  const rows = all.filter((row) => !row.caveat);
  const found = rows.map((row) => [row.id, decodeBody(Buffer.from(row.html_base64, 'base64'), null).encoding]);
  expect(found).toHaveLength(75);
  expect(found).toEqual(rows.map((row) => [row.id, row.encoding]));
});

test('any bytes under any label decode to well-formed text', () => {
  const label = fc.constantFrom('', 'utf-16', 'iso-2022-kr', 'x-user-defined', 'euc-kr', 'utf-7');
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 300, size: 'max' }), label, (bytes, charset) => {
      expect(decodeBody(bytes, `text/html; charset=${charset}`).text).not.toMatch(/\p{Surrogate}/u);
    }),
  );
});

test.each([
  ['example.org/글', 'cp949'],
  ['example.org # ※광고', 'cp949'],
  ['LG몰,example.org', 'cp949'],
  ['韓國 中央 圖書館,example.org', 'cp949'],
  ['example.org/résumé', 'windows-1252'],
  ['example.org/größe', 'windows-1252'],
  ['Joe’s,example.org', 'windows-1252'],
])('the short list %s is read as %s', (text, encoding) => {
  expect(decodeBody(iconv.encode(text, encoding), 'text/plain', { isList: true }).text).toBe(text);
});
