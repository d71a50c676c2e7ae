import { parseHtml, type HtmlOptions } from '../../main/page/html/parse-html.ts';
import type { ReadTask } from '../../main/page/page.ts';
import { readBody } from '../../main/service/reading/read-body.ts';

export const PAGE_URL = 'http://x.org/a/page';

export function parse(html: string, options: Partial<HtmlOptions> = {}) {
  return parseHtml(html, { url: PAGE_URL, ...options });
}

export function taskOf(
  body: string | Uint8Array,
  type: string | null = 'text/html',
  more: Partial<ReadTask> = {},
): ReadTask {
  return {
    url: PAGE_URL,
    body: Buffer.from(body),
    agent: 'Crawldeck',
    ignoreDirectives: false,
    contentSelector: null,
    sitemap: false,
    ...more,
    headers: [...(type ? [['content-type', type] as [string, string]] : []), ...(more.headers ?? [])],
  };
}

export function read(...task: Parameters<typeof taskOf>) {
  return readBody(taskOf(...task));
}

export function hrefsOf({ links }: { links: { href: string }[] }) {
  return links.map((link) => link.href);
}

/** A PDF of one page with one link. `lines` are drawn at the heights given. */
export function pdfOf(
  lines: [y: number, text: string, size?: number][],
  info = '',
  font = '/Subtype /Type1 /BaseFont /Helvetica',
) {
  const content = lines.map(([y, text, size = 12]) => `BT /F1 ${size} Tf 72 ${y} Td (${text}) Tj ET`).join('\n');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R /Lang (en-GB) >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Annots [6 0 R] /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    `<< /Type /Font ${font} >>`,
    '<< /Type /Annot /Subtype /Link /Rect [0 0 9 9] /A << /S /URI /URI (http://x.org/cited) >> >>',
    `<< ${info} >>`,
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R /Info 7 0 R >>\nstartxref\n${file.length}\n%%EOF`;
}

/** A PDF whose font is not embedded, and only names one of Adobe's character maps. */
export function cjkPdfOf(bytes: Buffer, characterMap: string, ordering: string) {
  const descriptor = '<< /Type /FontDescriptor /FontName /Sample /Flags 6 /FontBBox [0 0 1000 1000] >>';
  const system = `<< /Registry (Adobe) /Ordering (${ordering}) /Supplement 1 >>`;
  const glyphs = `<< /Type /Font /Subtype /CIDFontType0 /BaseFont /Sample /CIDSystemInfo ${system} /FontDescriptor ${descriptor} >>`;
  const font = `/Subtype /Type0 /BaseFont /Sample /Encoding /${characterMap} /DescendantFonts [${glyphs}]`;
  return pdfOf([[700, [...bytes].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')]], '', font);
}
