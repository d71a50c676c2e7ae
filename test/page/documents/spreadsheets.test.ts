import { expect, test } from 'vitest';
import { relationshipsOf } from '../../../main/demo/documents.ts';
import { biff, biffString, compoundOf, f64, officeOf, u16, u32, utf16, workbookOf } from './files.ts';
import { open } from './reading.ts';

function workbook(cells: string, { properties = '', after = '' } = {}) {
  return officeOf('spreadsheetml.sheet', {
    'main/part.xml': `<x:workbook>${properties}<x:sheet name="예산" r:id="rId1"/></x:workbook>`,
    'main/_rels/part.xml.rels': relationshipsOf(
      ['worksheet', 'sheet.xml'],
      ['sharedStrings', 'strings.xml'],
      ['styles', 'styles.xml'],
    ),
    'main/sheet.xml': `<worksheet><row>${cells}</row>${after}</worksheet>`,
    'main/_rels/sheet.xml.rels': relationshipsOf(['comments', 'comments.xml'], ['drawing', 'drawing.xml']),
    'main/comments.xml':
      '<comments><author>Kim</author><comment><text><r><t>Checked</t></r></text></comment></comments>',
    'main/drawing.xml': '<wsDr><xdr:row>4</xdr:row><a:p><a:t>Boxed</a:t></a:p></wsDr>',
    'main/strings.xml':
      '<sst><si><t/></si><si><r><t>東</t></r><r><t>京_x000D_都</t></r><rPh><t>とう</t></rPh></si></sst>',
    'main/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="176" formatCode="#,##0&quot;원&quot;"/><numFmt numFmtId="177" formatCode="[[;;;;;"/></numFmts>
      <cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs>${[0, 14, 176, 10, 31, 177, 3].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
  });
}

test.each([
  ['<c t="s"><v>1</v></c>', '東京 都'],
  ['<c t="inlineStr"><is><t>007</t></is></c>', '007'],
  ['<c t="str"><f>A1&amp;B1</f><v>joined</v></c>', 'joined'],
  ['<c t="b"><v>1</v></c>', 'TRUE'],
  ['<c><v>0.30000000000000004</v></c><c s="1"/><c><v>8801234567890</v></c>', '0.3 | 8801234567890'],
  ['<c s="1"><v>45356</v></c>', '2024-03-05'],
  ['<c s="2"><v>72300000</v></c>', '72,300,000원'],
  ['<c s="3"><v>0.125</v></c>', '12.50%'],
  ['<c s="4"><v>45356</v></c>', '2024년 03월 05일'],
  ['<c s="6"><v>1234567</v></c><c s="6"><v>999.5</v></c><c s="6"><v>-1000</v></c>', '1,234,567 | 1,000 | -1,000'],
  ['<c s="5"><v>7</v></c>', '7'],
])('XLSX shows %s as %s', async (cells, shown) => {
  expect((await open(workbook(cells))).lines[1]).toBe(shown);
});

test('XLSX has dates from 1904, headers, comments and text boxes, and is titled by its name', async () => {
  const after = '<oddHeader>&amp;L&amp;"Arial,Bold"&amp;12R&amp;&amp;D&amp;R&amp;P쪽</oddHeader>';

  const page = await open(
    workbook('<c s="1"><v>43894</v></c>', { properties: '<workbookPr date1904="1"/>', after }),
    'plan.xlsx',
  );

  expect(page).toMatchObject({ title: 'plan.xlsx', lines: ['# 예산', '2024-03-05', 'R&D 쪽', 'Checked', 'Boxed'] });
});

test('XLS has strings that run on in another width, every kind of number, and text boxes', async () => {
  const style = (format: number) => biff(0xe0, u16(0, format));
  const strings = [
    biff(0xfc, u32(2, 2), u16(5), Buffer.from('\0abc')),
    biff(0x3c, Buffer.of(1), utf16('가나'), biffString('둘')),
  ];
  const cells = [
    biff(0xfd, u16(0, 0, 0), u32(0)),
    biff(0xfd, u16(0, 1, 0), u32(1)),
    biff(0x203, u16(1, 0, 1), f64(45356)),
    biff(0x27e, u16(1, 1, 0), u32((-314 << 2) | 3)),
    biff(0xbd, u16(1, 2, 2), u32((1200 << 2) | 2), u16(0), u32(0x3ff80000), u16(3)),
    biff(0x06, u16(2, 0, 0, 0, 0, 0, 0xffff)),
    biff(0x207, biffString('result')),
    biff(0x1b6, Buffer.alloc(10), u16(2), Buffer.alloc(6)),
    biff(0x3c, Buffer.of(1), utf16('상자')),
  ];
  const globals = [biff(0x41e, u16(176), biffString('#,##0"원"')), style(0), style(14), style(176), ...strings];

  const { lines } = await open(compoundOf({ Workbook: workbookOf(globals, cells) }));

  expect(lines).toEqual(['# 표', 'abc가나 | 둘', '2024-03-05 | -3.14 | 1,200원 | 1.5', 'result', '상자']);
});
