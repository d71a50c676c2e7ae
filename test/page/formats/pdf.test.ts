import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { joinAcrossPages, withoutHyphenation } from '../../../main/page/formats/pdf-breaks.ts';
import { hasNoText } from '../../../main/page/formats/pdf-no-text.ts';
import { parsePdf } from '../../../main/page/formats/pdf.ts';
import { cjkPdfOf, PAGE_URL, pdfOf } from '../tasks.ts';

test.each([
  ['KSCms-UHC-H', 'Korea1', 'cp949', '시립도서관'],
  ['UniKS-UCS2-H', 'Korea1', 'utf-16be', '시립도서관'],
  ['90ms-RKSJ-H', 'Japan1', 'shift_jis', '図書館の案内'],
  ['UniJIS-UTF16-V', 'Japan1', 'utf-16be', '図書館の案内'],
  ['GBK-EUC-H', 'GB1', 'gbk', '图书馆指南'],
  ['ETen-B5-H', 'CNS1', 'big5', '圖書館指南'],
])('a PDF that names the character map %s has its text', async (characterMap, ordering, encoding, text) => {
  const page = await parsePdf(Buffer.from(cjkPdfOf(iconv.encode(text, encoding), characterMap, ordering)), PAGE_URL);

  expect(page).toMatchObject({ runs: [{ text }], hasNoText: false });
});

test('a PDF with a title and no text says so', async () => {
  expect(await parsePdf(Buffer.from(pdfOf([], '/Title (Scan)')), PAGE_URL)).toMatchObject({ hasNoText: true });
});

test('a page number is no text', async () => {
  expect(await parsePdf(Buffer.from(pdfOf([[40, 'Page 1 of 1']])), PAGE_URL)).toMatchObject({ hasNoText: true });
});

test('the glyph numbers of a font with no map are no text', async () => {
  const glyphs = Array.from({ length: 30 }, (_, n) => 1086 + ((n * 811) % 2350));
  const file = cjkPdfOf(Buffer.from(Uint16Array.from(glyphs).buffer).swap16(), 'Identity-H', 'Identity');
  expect(await parsePdf(Buffer.from(file), PAGE_URL)).toMatchObject({ runs: [{}], hasNoText: true });
});

test.each([
  'Ἐν ἀρχῇ ἦν ὁ λόγος, καὶ ὁ λόγος ἦν πρὸς τὸν θεόν',
  'ሰው ሁሉ ሲወለድ ነጻና በክብርና በመብትም እኩልነት ያለው ነው',
  'Все люди рождаются свободными и равными',
])('%s is text', (text) => {
  expect(hasNoText([text])).toBe(false);
});

test('a word is whole across lines that are set far apart', async () => {
  const file = pdfOf([
    [700, 'An inter-'],
    [670, 'national treaty.'],
  ]);
  expect((await parsePdf(Buffer.from(file), PAGE_URL)).runs).toMatchObject([{ text: 'An international treaty.' }]);
});

const KOREAN = '이번 주 토요일 오후 세 시에 우리 모두 시립 도서';

test.each([
  [['An inter-'], ['national treaty.'], 'An international treaty.'],
  [['An inter-', '- 3 -', 'www.example.org'], ['iv', 'Treaties', 'national law.'], 'An international law.'],
  [[KOREAN, '3'], ['행사 안내', '관에서 만나요.'], `${KOREAN}\n관에서 만나요.`],
  [['An inter-'], ['page 4', 'Treaties'], 'An inter-'],
  [['행사 안내'], ['관에서 만나요.'], '행사 안내'],
])('a page that ends %j before one that begins %j', (page, next, expected) => {
  joinAcrossPages(page, next);
  expect(withoutHyphenation(page[0]!)).toBe(expected);
});
