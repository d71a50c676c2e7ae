// A PDF has only lines of text at places. Its headings, lists and code are told by their size, bullets and font.
import { MAX_PDF_PAGES, MAX_TEXT_CHARS } from '../limits.ts';
import { joinWithinPage, withoutHyphenation } from '../formats/pdf-breaks.ts';
import { fieldsOf, PARAGRAPH_GAP, withPdf, type PdfPage } from '../formats/pdf.ts';
import { spansOfText, type Block } from './blocks.ts';
import { codeBlock } from './code.ts';

/** Against the size of the running text. */
const MIN_HEADING_SIZE = 1.12;
const MAX_HEADING_CHARS = 150;
const MAX_INDENT_CHARS = 80;
const MIN_RUNNING_HEAD_PAGES = 3;
const MAX_RUNNING_HEAD_CHARS = 100;
/** The last is the bullet of Word's Symbol font. */
const BULLET = /^[•◦▪‣●\uf0b7]\s*/;

export interface Line {
  text: string;
  x: number;
  y: number;
  /** Of its smallest type, so that an initial makes no heading. */
  size: number;
  /** The width of a character, if all its fonts are of fixed pitch. */
  pitch: number | null;
}

type Paragraph = [Line, ...Line[]];

const textOf = (lines: Line[]): string => lines.map(({ text }) => text).join('\n');
const charsIn = (lines: Line[]): number => lines.reduce((sum, { text }) => sum + text.length, 0);

async function linesOf(page: PdfPage): Promise<Line[]> {
  const { items, styles } = await page.getTextContent();
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const item of items) {
    if (!('str' in item)) continue;
    if (item.str.trim()) {
      const [x, y, size] = [Number(item.transform[4]), Number(item.transform[5]), Math.round(item.height)];
      const pitch = styles[item.fontName]?.fontFamily === 'monospace' ? item.width / item.str.length : null;
      if (!line || Math.abs(line.y - y) > PARAGRAPH_GAP * size) lines.push((line = { text: '', x, y, size, pitch }));
      // A footnote's mark is small, and off the baseline.
      if (y === line.y) line.size = Math.min(line.size, size);
      if (pitch === null) line.pitch = null;
    }
    if (line) line.text += item.str;
    if (item.hasEOL) line = undefined;
  }
  return lines;
}

/** The size that most of the text has. */
function usualSize(lines: Line[]): number {
  const chars = new Map<number, number>();
  for (const { size, text } of lines) chars.set(size, (chars.get(size) ?? 0) + text.length);
  return [...chars].sort(([, one], [, other]) => other - one)[0]?.[0] ?? 0;
}

const areApart = (line: Line, next: Line): boolean => Math.abs(line.y - next.y) > PARAGRAPH_GAP * next.size;

/** A running head stands apart at a page's edge, and differs from page to page only by the page's number. */
function withoutRunningHeads(pages: Line[][], isHeading: (line: Line) => boolean): Line[][] {
  const alike = new Map<string, Line[]>();
  pages.forEach((lines, page) => {
    for (const [line, inner] of [lines.slice(0, 2), lines.slice(-2).reverse()]) {
      if (!line || !inner || !areApart(line, inner) || isHeading(line) || line.text.length > MAX_RUNNING_HEAD_CHARS)
        continue;
      const numbered = [...line.text.matchAll(/\d+/g)].map(
        ({ 0: digits, index }) =>
          `${line.text.slice(0, index)}\n${Number(digits) - page}\n${line.text.slice(index + digits.length)}`,
      );
      for (const text of [line.text, ...numbered]) {
        const key: string = `${Math.round(line.y)} ${text}`;
        if (!alike.get(key)?.push(line)) alike.set(key, [line]);
      }
    }
  });
  const heads = new Set([...alike.values()].filter(({ length }) => length >= MIN_RUNNING_HEAD_PAGES).flat());
  return pages.map((lines) => lines.filter((line) => !heads.has(line)));
}

function codeText(lines: Paragraph): string {
  const left = lines.reduce((least, { x }) => Math.min(least, x), Infinity);
  const indent = ({ x, pitch }: Line): number => Math.min(pitch ? Math.round((x - left) / pitch) : 0, MAX_INDENT_CHARS);
  const gap = (line: Line, above = line): string => (areApart(above, line) ? '\n' : '');
  return lines.map((line, at) => gap(line, lines[at - 1]) + ' '.repeat(indent(line)) + line.text).join('\n');
}

export function blocksOfLines(pages: Line[][]): Block[] {
  const all = pages.flat();
  const minHeadingSize = MIN_HEADING_SIZE * usualSize(all);
  const isLarge = ({ size }: Line): boolean => size > minHeadingSize;
  // A typescript is all of fixed pitch, and so are many Korean fonts.
  const hasCode = charsIn(all.filter(({ pitch }) => pitch !== null)) < 0.5 * charsIn(all);
  const isCode = (line: Line): boolean =>
    hasCode && line.pitch !== null && !isLarge(line) && !/[가-힣]/.test(line.text);
  function goesOn(paragraph: Paragraph, line: Line): boolean {
    const last = paragraph.at(-1) ?? paragraph[0];
    if (isCode(paragraph[0])) return isCode(line);
    if (isLarge(last) || isLarge(line)) return last.size === line.size && !areApart(last, line);
    // A line that is all code may also be the end of a sentence.
    const beginsCode = isCode(line) && (line.x > last.x || /[.:]$/.test(last.text));
    return !areApart(last, line) && !beginsCode && !BULLET.test(line.text);
  }

  const paragraphs: Paragraph[] = [];
  for (const lines of withoutRunningHeads(pages, isLarge)) {
    for (const line of lines) {
      const last = paragraphs.at(-1);
      if (last && (line !== lines[0] || isCode(last[0])) && goesOn(last, line)) last.push(line);
      else paragraphs.push([line]);
    }
  }
  const isHeading = (lines: Paragraph): boolean => isLarge(lines[0]) && charsIn(lines) <= MAX_HEADING_CHARS;
  const sizes = [...new Set(paragraphs.filter(isHeading).map(([{ size }]) => size))].sort((one, other) => other - one);

  const blocks: Block[] = [];
  /** It waits, since a word may be broken between two paragraphs. */
  const prose: string[] = [];
  const paragraphOf = (text: string): Block => ({ kind: 'paragraph', spans: spansOfText(withoutHyphenation(text)) });
  const endProse = (): void => joinWithinPage(prose.splice(0)).forEach((text) => blocks.push(paragraphOf(text)));
  for (const lines of paragraphs) {
    const text = textOf(lines).trim();
    if (!isHeading(lines) && !isCode(lines[0]) && !BULLET.test(text)) {
      prose.push(text);
      continue;
    }
    endProse();
    const last = blocks.at(-1);
    if (isHeading(lines)) {
      blocks.push({ kind: 'heading', level: Math.min(sizes.indexOf(lines[0].size) + 1, 6), spans: spansOfText(text) });
    } else if (isCode(lines[0])) blocks.push(...codeBlock(codeText(lines), ''));
    else if (last?.kind === 'list') last.items.push([paragraphOf(text.replace(BULLET, ''))]);
    else blocks.push({ kind: 'list', start: null, items: [[paragraphOf(text.replace(BULLET, ''))]] });
  }
  endProse();
  return blocks;
}

/** Throws where the file is damaged or needs a password. */
export function pdfContent(body: Uint8Array): Promise<{ blocks: Block[]; description: string }> {
  return withPdf(body, async (document) => {
    const pages: Line[][] = [];
    for (let chars = 0; pages.length < Math.min(document.numPages, MAX_PDF_PAGES) && chars < MAX_TEXT_CHARS;) {
      const page = await document.getPage(pages.length + 1);
      const lines = await linesOf(page);
      page.cleanup();
      pages.push(lines);
      chars += charsIn(lines);
    }
    const field = await fieldsOf(document);
    return { blocks: blocksOfLines(pages), description: field('Subject') };
  });
}
