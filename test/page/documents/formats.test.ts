import iconv from 'iconv-lite';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hwpxOf, relationshipsOf, zipOf } from '../../../main/demo/documents.ts';
import { conformanceFile, conformanceRows, noConformanceData } from '../../support/conformance.ts';
import { epubOf, hwpOf, hwpParagraphs, hwpRecord, officeOf, openDocumentOf, u16, utf16, writers } from './files.ts';
import { open } from './reading.ts';

const TYPES = ['text/html; charset=euc-kr', 'application/pdf', 'image/gif', 'text/plain', 'application/json', ''];

test.each(Object.keys(writers))('%s is read under any type', async (type) => {
  const file = await writers[type]!(['입찰 공고', 'Otters at dusk']);
  const isText = type === 'csv' || type === 'md';

  for (const sentAs of isText ? ['application/octet-stream', 'text/html', 'text/plain'] : TYPES) {
    const page = await open(file, isText ? `a.${type}` : 'a.xls', sentAs);

    expect(page.file?.type).toBe(type);
    expect(page.lines.slice(-2)).toEqual(['입찰 공고', 'Otters at dusk']);
  }
});

test.each(['docx', 'hwp'])('what a script prints around a %s file is passed over', async (type) => {
  const file = Buffer.concat([
    Buffer.from('\ufeff\r\n\r\n'),
    await writers[type]!(['Words']),
    Buffer.from('\n<html></html>'),
  ]);

  expect((await open(file)).lines).toEqual(['Words']);
});

test.skipIf(noConformanceData)('real files have the phrases that another reader found', async () => {
  const rows = conformanceRows<{ file: string; holds: string[] }>('documents.jsonl');

  expect(rows.length).toBeGreaterThan(0);
  for (const { file, holds } of rows) {
    const page = await open(readFileSync(conformanceFile(`documents/${file}`)));
    expect(page.file?.type).toBe(file.split('.')[1]);
    for (const phrase of holds) expect(page.lines.join('\n'), file).toContain(phrase);
  }
});

describe('HWP', () => {
  const control = (code: string, id: string) => `${code}${id}\r\0\0\0${code}`;

  test.each([0, 1, 5])('with the flags %i, sections come in order and controls are no text', async (flags) => {
    const first = hwpParagraphs(
      `${control('\x02', '捤獥')}이름${control('\t', 'ab')}홍${control('\x03', '汫╣')}길동\x1e끝`,
    );
    const others = Array.from({ length: 11 }, (_, at) => hwpParagraphs(`구역 ${at + 1}`));

    const { lines } = await open(hwpOf([first, ...others], flags));

    expect(lines).toEqual(['이름 홍길동 끝', ...others.map((_, at) => `구역 ${at + 1}`)]);
  });

  test('a long paragraph and a link are read', async () => {
    const command = 'https\\://example.org/a\\?b=1;1;0;0;';
    const link = hwpRecord(
      71,
      Buffer.concat([Buffer.from('klh%'), Buffer.alloc(5), u16(command.length), utf16(command)]),
    );

    const page = await open(hwpOf([Buffer.concat([hwpParagraphs('가'.repeat(3000)), link])]));

    expect(page).toMatchObject({ lines: ['가'.repeat(3000)], hrefs: ['https://example.org/a?b=1'] });
  });

  test('HWPX has its tables, and no title that a reused file kept', async () => {
    const note = '<hp:ctrl><hp:footNote><hp:p><hp:t>각주</hp:t></hp:p></hp:footNote></hp:ctrl>';
    const page = await open(
      zipOf({
        'Contents/content.hpf': '<opf:package><opf:title>작년 공고</opf:title></opf:package>',
        'Contents/section0.xml': `<sec><hp:p><hp:t>올해</hp:t>${note}<hp:t>의<hp:tab/>공고</hp:t></hp:p></sec>`,
      }),
    );

    expect(page).toMatchObject({ title: '올해의 공고', lines: ['올해의 공고', '각주'] });
    expect((await open(hwpxOf(['표', [['가', '나']]]))).lines).toEqual(['표', '가', '나']);
  });

  test('HWPML is read', async () => {
    const page = await open(
      '<?xml version="1.0"?>\n<HWPML><P><TEXT><CHAR>별지<TAB/>서식</CHAR></TEXT></P></HWPML>',
      'a.hwp',
    );

    expect(page).toMatchObject({ lines: ['별지 서식'], file: { type: 'hwp' } });
  });
});

test('DOCX has its text boxes once, its nested tables, notes, headers and links, and no deleted text', async () => {
  const p = (text: string) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const box = `<mc:AlternateContent><mc:Choice>${p('Boxed')}</mc:Choice><mc:Fallback>${p('Boxed')}</mc:Fallback></mc:AlternateContent>`;
  const edits =
    '<w:del><w:delText>old</w:delText></w:del><w:moveFrom><w:t>moved</w:t></w:moveFrom><w:instrText>PAGE</w:instrText>';
  const table = (cell: string) => `<w:tbl><w:tr><w:tc>${cell}</w:tc></w:tr></w:tbl>`;
  const page = await open(
    officeOf('wordprocessingml.document', {
      'main/part.xml': `<w:body><w:p><w:pStyle w:val="1"/><w:t>Heading</w:t></w:p>
        <w:p><w:t>Ot</w:t>${box}${edits}<w:t>ter</w:t><w:tab/><w:t>&amp; stoat</w:t></w:p>${table(p('Outer') + table(p('Inner')))}</w:body>`,
      'main/_rels/part.xml.rels': relationshipsOf(
        ['styles', 'styles.xml'],
        ['header', 'header.xml'],
        ['footnotes', '../NOTES.xml'],
        ['footer', 'part.xml'],
        ['hyperlink', 'https://example.org/?a&b'],
        ['hyperlink', 'file:///C:/draft.docx'],
      ),
      'main/styles.xml': '<w:styles><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style></w:styles>',
      'main/header.xml': Buffer.from(`\ufeff${p('Header')}`, 'utf16le'),
      'notes.xml': p('Footnote'),
    }),
  );

  expect(page.lines).toEqual(['# Heading', 'Otter & stoat', 'Boxed', 'Outer', 'Inner', 'Footnote', 'Header']);
  expect(page.hrefs).toEqual(['https://example.org/?a&b']);
});

test("PPTX has its slides in the order shown, with speaker's notes and charts' labels", async () => {
  const shape = (text: string, type = 'body') =>
    `<p:sp><p:cNvPr/><p:ph type="${type}"/><a:p><a:t>${text}</a:t></a:p></p:sp>`;
  const page = await open(
    officeOf('presentationml.presentation', {
      'main/part.xml': '<p:presentation><p:sldId id="9" r:id="rId2"/><p:sldId id="8" r:id="rId1"/></p:presentation>',
      'main/_rels/part.xml.rels': relationshipsOf(['slide', 'a.xml'], ['slide', 'b.xml']),
      'main/a.xml': shape('Last'),
      'main/b.xml': `<p:sld>${shape('First', 'title')}${shape('Point')}</p:sld>`,
      'main/_rels/b.xml.rels': relationshipsOf(
        ['chart', 'chart.xml'],
        ['notesSlide', 'notes.xml'],
        ['slideLayout', 'layout.xml'],
      ),
      'main/notes.xml': shape('Say this'),
      'main/layout.xml': shape('Click to edit'),
      'main/chart.xml': '<c:chart><c:f>Sheet1!A1</c:f><c:strCache><c:v>Spring</c:v></c:strCache></c:chart>',
    }),
  );

  expect(page.lines).toEqual(['# First', 'Point', 'Say this', 'Spring', 'Last']);
});

test('OpenDocument has its notes and headers, and no deleted text', async () => {
  const note = '<text:note><text:note-citation>1</text:note-citation><text:p>Note</text:p></text:note>';
  const content = `<text:tracked-changes><text:p>Deleted</text:p></text:tracked-changes><text:h>Title</text:h>
    <text:p>Due${note}<text:s/><text:date>5 March</text:date></text:p>`;

  const page = await open(
    openDocumentOf('text', content, { 'styles.xml': '<style:header><text:p>Header</text:p></style:header>' }),
  );

  expect(page.lines).toEqual(['# Title', 'Due 5 March', 'Note', 'Header']);
});

test("EPUB has its chapters in the spine's order, and only its links to the web", async () => {
  const page = await open(
    epubOf(['<h1>One</h1>', '<p><a href="c%200.xhtml">Two</a> <a href="https://example.org/">cited</a></p>']),
  );

  expect(page).toMatchObject({ title: 'A book', lines: ['# One', 'Two cited'], hrefs: ['https://example.org/'] });
});

describe('CSV and Markdown', () => {
  test.each([
    ['commas and quotes', '이름,금액\r\n"홍,\n길동","1,5"\r\n'],
    ['semicolons', '이름;금액\n홍, 길동;1,5\n'],
    ["Excel's line", 'sep=;\r이름;금액\r홍, 길동;="1,5"'],
    ['UTF-16 with tabs', Buffer.from('\ufeff이름\t금액\n홍, 길동\t1,5', 'utf16le')],
    ['EUC-KR under a default charset', iconv.encode('이름,금액\n"홍, 길동","1,5"', 'euc-kr')],
  ])('%s', async (_, file) => {
    const page = await open(file, '', 'application/vnd.ms-excel; charset=UTF-8');

    expect(page.lines).toEqual(['이름 | 금액', '홍, 길동 | 1,5']);
  });

  test('Markdown is read as it is shown', async () => {
    const source =
      '---\ntitle: "Guide"\n---\n# In**stall**\n\n[near](b.md) [far](https://example.org/)\n\n| a |\n| - |\n| b |';

    const page = await open(source, '', 'text/markdown');

    expect(page).toMatchObject({
      title: 'Guide',
      lines: ['# Install', 'near far', 'a', 'b'],
      hrefs: ['https://example.org/'],
    });
  });

  test.each(['a.csv', 'a.md', 'a.xls', 'a.hwp'])('a page that is sent as %s is a page', async (name) => {
    const page = await open('<!doctype html><title>Expired</title><p>Sign in', name);

    expect(page).toMatchObject({ title: 'Expired', file: { type: 'html' } });
  });
});
