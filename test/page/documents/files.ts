// Writers for the formats that the demo has no use for. The benchmark uses them too, so they must not import vitest.
import CFB from 'cfb';
import { createCipheriv } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import { docxOf, hwpxOf, relationshipsOf, xlsxOf, zipOf } from '../../../main/demo/documents.ts';
import { keyIn } from '../../../main/page/documents/hwp-distribution.ts';

type Parts = Record<string, string | Uint8Array>;

export function compoundOf(streams: Parts): Buffer {
  const file = CFB.utils.cfb_new();
  for (const [path, content] of Object.entries(streams)) CFB.utils.cfb_add(file, `/${path}`, Buffer.from(content));
  return Buffer.from(CFB.write(file, { type: 'buffer' }));
}

export const utf16 = (text: string) => Buffer.from(text, 'utf16le');
export const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
export const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
export const f64 = (value: number) => Buffer.from(Float64Array.of(value).buffer);

export function hwpRecord(tag: number, data: Buffer): Buffer {
  const header = data.length < 0xfff ? u32(tag | (data.length << 20)) : u32(tag | (0xfff << 20), data.length);
  return Buffer.concat([header, data]);
}

export const hwpParagraphs = (...texts: string[]) =>
  Buffer.concat(texts.map((text) => hwpRecord(67, utf16(`${text}\r`))));

function distributed(packed: Buffer): Buffer {
  const record = Buffer.from(Array.from({ length: 256 }, (_, index) => index * 7 + 3));
  const cipher = createCipheriv('aes-128-ecb', keyIn(record), null);
  return Buffer.concat([hwpRecord(28, record), cipher.update(packed), cipher.final()]);
}

/** `flags`: 1 is compressed, 2 has a password, 4 is for distribution. */
export function hwpOf(sections: Buffer[], flags = 1): Buffer {
  const header = Buffer.alloc(256);
  header.write('HWP Document File');
  u32(0x05000300, flags).copy(header, 32);
  const streams = sections.map((section, number) => {
    const packed = flags & 1 ? deflateRawSync(section) : section;
    return flags & 4 ? [`ViewText/Section${number}`, distributed(packed)] : [`BodyText/Section${number}`, packed];
  });
  return compoundOf({ FileHeader: header, ...Object.fromEntries(streams) });
}

export function biff(type: number, ...fields: Buffer[]): Buffer {
  const data = Buffer.concat(fields);
  return Buffer.concat([u16(type, data.length), data]);
}

export const biffString = (text: string) => Buffer.concat([u16(text.length), Buffer.of(1), utf16(text)]);

/** The stream of a workbook with one sheet, named 표. */
export function workbookOf(globals: Buffer[], cells: Buffer[]): Buffer {
  const [begin, end] = [biff(0x809, u16(0x600, 0)), biff(0x0a)];
  const head = (offset: number) =>
    Buffer.concat([begin, ...globals, biff(0x85, u32(offset), u16(0, 0x101), utf16('표')), end]);
  return Buffer.concat([head(head(0).length), begin, Buffer.concat(cells), end]);
}

const labelsOf = (lines: string[]) => lines.map((line, row) => biff(0x204, u16(row, 0, 0), biffString(line)));

/** An Office file whose main part is `main/part.xml`. */
export function officeOf(
  kind: 'wordprocessingml.document' | 'spreadsheetml.sheet' | 'presentationml.presentation',
  parts: Parts,
) {
  return zipOf({
    '[Content_Types].xml': `<Types><Override ContentType="application/vnd.openxmlformats-officedocument.${kind}.main+xml"/></Types>`,
    '_rels/.rels': relationshipsOf(['officeDocument', '/main/part.xml']),
    ...parts,
  });
}

export function openDocumentOf(kind: string, content: string, parts: Parts = {}) {
  const mimetype = `application/vnd.oasis.opendocument.${kind}`;
  return zipOf({ mimetype, 'content.xml': `<office:document-content>${content}</office:document-content>`, ...parts });
}

export function epubOf(chapters: string[], parts: Parts = {}) {
  const items = chapters.map(
    (_, at) => `<item id="c${at}" href="text/c%20${at}.xhtml" media-type="application/xhtml+xml"/>`,
  );
  const spine = chapters.map((_, at) => `<itemref idref="c${at}"/>`);
  return zipOf({
    mimetype: 'application/epub+zip',
    'META-INF/container.xml':
      '<container><rootfile full-path="book/book.opf" media-type="application/oebps-package+xml"/></container>',
    'book/book.opf': `<package><dc:title>A book</dc:title><manifest>${items.reverse().join('')}</manifest><spine>${spine.join('')}</spine></package>`,
    ...Object.fromEntries(chapters.map((body, at) => [`book/text/c ${at}.xhtml`, `<html><body>${body}</body></html>`])),
    ...parts,
  });
}

const each = (lines: string[], before: string, after: string) => lines.map((line) => before + line + after).join('');

/** For each `type:`, a file with these lines, which must need no escaping. */
export const writers: Record<string, (lines: string[]) => Buffer | Promise<Buffer>> = {
  hwp: (lines) => hwpOf([Buffer.concat(lines.map((line) => hwpParagraphs(line)))]),
  hwpx: (lines) => hwpxOf(lines),
  docx: (lines) => docxOf(lines),
  xlsx: (lines) => xlsxOf(lines.map((line) => [line])),
  xls: (lines) => compoundOf({ Workbook: workbookOf([], labelsOf(lines)) }),
  pptx: (lines) =>
    officeOf('presentationml.presentation', {
      'main/part.xml': '<p:presentation><p:sldId id="256" r:id="rId1"/></p:presentation>',
      'main/_rels/part.xml.rels': relationshipsOf(['slide', 'slide.xml']),
      'main/slide.xml': `<p:sld>${each(lines, '<a:p><a:r><a:t>', '</a:t></a:r></a:p>')}</p:sld>`,
    }),
  odt: (lines) => openDocumentOf('text', each(lines, '<text:p>', '</text:p>')),
  ods: (lines) =>
    openDocumentOf(
      'spreadsheet',
      each(lines, '<table:table-row><table:table-cell><text:p>', '</text:p></table:table-cell></table:table-row>'),
    ),
  odp: (lines) => openDocumentOf('presentation', each(lines, '<draw:frame><text:p>', '</text:p></draw:frame>')),
  epub: (lines) => epubOf([each(lines, '<p>', '</p>')]),
  csv: (lines) => Buffer.from(each(lines, '', ',\r\n')),
  md: (lines) => Buffer.from(each(lines, '', '\n\n')),
  zip: async (lines) => zipOf({ 'inner.hwpx': await hwpxOf(lines) }),
};
