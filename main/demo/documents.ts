// Small but valid attachments, for the demo's board and for tests. The same input gives the same bytes.
import { escapeUTF8 as escape } from 'entities/escape';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** A paragraph, or a table as its rows of cells. */
export type DocumentPart = string | string[][];

const MODIFIED = new Date(2024, 0, 1);
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const OFFICE_TYPE = 'application/vnd.openxmlformats-officedocument';

export async function zipOf(files: Record<string, string | Uint8Array>): Promise<Buffer> {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) {
    // EPUB, OpenDocument and HWPX want their `mimetype` stored as it is.
    zip.addBuffer(Buffer.from(content), name, { mtime: MODIFIED, compress: name !== 'mimetype' });
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** A `.rels` part. The ids are `rId1`, `rId2` and so on. */
export function relationshipsOf(...targets: [type: string, target: string][]): string {
  const lines = targets.map(([type, target], index) => {
    const mode = type === 'hyperlink' ? ' TargetMode="External"' : '';
    return `<Relationship Id="rId${index + 1}" Type="${SCHEMAS}/officeDocument/2006/relationships/${type}" Target="${escape(target)}"${mode}/>`;
  });
  return `${DECLARATION}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${lines.join('')}</Relationships>`;
}

function contentTypesOf(types: Record<string, string>): string {
  const lines = Object.entries(types).map(
    ([part, type]) => `<Override PartName="/${part}" ContentType="${OFFICE_TYPE}.${type}+xml"/>`,
  );
  return `${DECLARATION}<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${lines.join('')}</Types>`;
}

const wrap = (tag: string, items: string[]): string => items.map((item) => `<${tag}>${item}</${tag}>`).join('');

export function docxOf(parts: DocumentPart[]): Promise<Buffer> {
  const paragraph = (text: string): string => `<w:p><w:r><w:t xml:space="preserve">${escape(text)}</w:t></w:r></w:p>`;
  const row = (cells: string[]): string => wrap('w:tc', cells.map(paragraph));
  const body = parts.map((part) =>
    typeof part === 'string' ? paragraph(part) : `<w:tbl>${wrap('w:tr', part.map(row))}</w:tbl><w:p/>`,
  );
  return zipOf({
    '[Content_Types].xml': contentTypesOf({ 'word/document.xml': 'wordprocessingml.document.main' }),
    '_rels/.rels': relationshipsOf(['officeDocument', 'word/document.xml']),
    'word/document.xml': `${DECLARATION}<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${body.join('')}</w:body></w:document>`,
  });
}

/** It has the text and structure of an HWPX file, without the styles that Hancom's editor would want. */
export function hwpxOf(parts: DocumentPart[]): Promise<Buffer> {
  const run = (content: string): string => `<hp:p><hp:run>${content}</hp:run></hp:p>`;
  const paragraph = (text: string): string => run(`<hp:t>${escape(text)}</hp:t>`);
  const cell = (text: string): string => `<hp:subList>${paragraph(text)}</hp:subList>`;
  const row = (cells: string[]): string => wrap('hp:tc', cells.map(cell));
  const body = parts.map((part) =>
    typeof part === 'string' ? paragraph(part) : run(`<hp:tbl>${wrap('hp:tr', part.map(row))}</hp:tbl>`),
  );
  const schemas = 'http://www.hancom.co.kr/hwpml/2011';
  return zipOf({
    mimetype: 'application/hwp+zip',
    'Contents/content.hpf': `${DECLARATION}<opf:package xmlns:opf="http://www.idpf.org/2007/opf/"><opf:manifest><opf:item id="section0" href="Contents/section0.xml" media-type="application/xml"/></opf:manifest><opf:spine><opf:itemref idref="section0"/></opf:spine></opf:package>`,
    'Contents/section0.xml': `${DECLARATION}<hs:sec xmlns:hs="${schemas}/section" xmlns:hp="${schemas}/paragraph">${body.join('')}</hs:sec>`,
  });
}

export function xlsxOf(rows: (string | number)[][], sheetName = 'Sheet1'): Promise<Buffer> {
  const cell = (value: string | number): string =>
    typeof value === 'number' ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${escape(value)}</t></is></c>`;
  const data = rows.map((cells) => cells.map(cell).join(''));
  const namespace = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
  return zipOf({
    '[Content_Types].xml': contentTypesOf({
      'xl/workbook.xml': 'spreadsheetml.sheet.main',
      'xl/worksheets/sheet1.xml': 'spreadsheetml.worksheet',
    }),
    '_rels/.rels': relationshipsOf(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `${DECLARATION}<workbook ${namespace} xmlns:r="${SCHEMAS}/officeDocument/2006/relationships"><sheets><sheet name="${escape(sheetName)}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationshipsOf(['worksheet', 'worksheets/sheet1.xml']),
    'xl/worksheets/sheet1.xml': `${DECLARATION}<worksheet ${namespace}><sheetData>${wrap('row', data)}</sheetData></worksheet>`,
  });
}
