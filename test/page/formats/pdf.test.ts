import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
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
