// A stored body to its content.
import { decodeBody } from '../decode.ts';
import { documentTypeOf, parseBody } from '../formats/parse-body.ts';
import { MAX_TEXT_CHARS } from '../limits.ts';
import type { ReadTask, TextRun } from '../page.ts';
import { contentTypeOf, sniffFormat } from '../sniff.ts';
import { toAddress } from '../../url/canonical.ts';
import { selectElements } from '../html/select.ts';
import { spansOfText, type Block } from './blocks.ts';
import { dropChrome } from './chrome.ts';
import { codeBlock, markCode } from './code.ts';
import { readNodes } from './html-blocks.ts';
import { mainContentOf } from './main-content.ts';
import { measure } from './measure.ts';
import { pdfContent } from './pdf-blocks.ts';
import { blockHashesOf, NO_TEMPLATE, type Template } from './template.ts';
import { isHeading, treeOf } from './tree.ts';

export type StoredBody = Pick<ReadTask, 'url' | 'headers' | 'body'>;

export interface Content {
  blocks: Block[];
  description: string;
  /** What its links are resolved against, and the encoding of their queries. */
  base: string;
  encoding: string;
}

export interface ContentOptions {
  template?: Template;
  contentSelector?: string | null;
}

const AS_STORED = { agent: '', ignoreDirectives: true, contentSelector: null, sitemap: false, keepsCells: true };

export function kindOfBody(stored: StoredBody): 'html' | 'xhtml' | 'text' | 'markdown' | 'pdf' | 'document' {
  const type = documentTypeOf({ ...stored, ...AS_STORED });
  if (type) return type === 'md' ? 'markdown' : type === 'pdf' ? type : 'document';
  const format = sniffFormat(stored.body, contentTypeOf(stored));
  return format === 'html' || format === 'xhtml' || format === 'text' ? format : 'document';
}

export const paragraphsOf = (text: string): Block[] =>
  text
    .split('\n')
    .map(spansOfText)
    .flatMap((spans): Block[] => (spans.length > 0 ? [{ kind: 'paragraph', spans }] : []));

/** Each run of a document is a paragraph or a row. Rows that follow one another are one table. */
function documentBlocks(runs: TextRun[]): Block[] {
  const blocks: Block[] = [];
  for (const { text, heading, cells } of runs) {
    const last = blocks.at(-1);
    const row = cells?.map(spansOfText) ?? [];
    // A table of one cell is a box around paragraphs.
    const boxed = cells?.length === 1 ? paragraphsOf(cells.join()) : [];
    if (boxed.length > 1) for (const paragraph of boxed) blocks.push(paragraph);
    else if (row.length > 0 && last?.kind === 'table') last.rows.push(row);
    else if (row.length > 1) blocks.push({ kind: 'table', hasHeader: true, rows: [row] });
    else if (heading > 0) blocks.push({ kind: 'heading', level: Math.min(heading, 6), spans: spansOfText(text) });
    else blocks.push({ kind: 'paragraph', spans: spansOfText(text) });
  }
  return blocks;
}

function wholeOf(html: string, xhtml: boolean): Block[] {
  const { root } = treeOf(html, xhtml);
  measure(root);
  return readNodes([root]);
}

/** Null if it cannot be read. */
export async function readContent(stored: StoredBody, options: ContentOptions = {}): Promise<Content | null> {
  const { template = NO_TEMPLATE, contentSelector } = options;
  const kind = kindOfBody(stored);
  const plain = { description: '', base: stored.url, encoding: 'utf-8' };
  if (kind === 'pdf') {
    const content = await pdfContent(stored.body).catch(() => undefined);
    return content ? { ...plain, ...content } : null;
  }
  if (kind === 'document') {
    const parsed = await parseBody({ ...stored, ...AS_STORED }).catch(() => undefined);
    if (parsed?.kind !== 'page') return null;
    return { ...plain, description: parsed.page.description, blocks: documentBlocks(parsed.page.runs) };
  }
  const { text, encoding } = decodeBody(stored.body, contentTypeOf(stored));
  if (kind === 'text') return { ...plain, blocks: codeBlock(text.slice(0, MAX_TEXT_CHARS), '') };
  if (kind === 'markdown') {
    const { htmlOfMarkdown } = await import('../documents/markdown.ts');
    return { ...plain, blocks: wholeOf(htmlOfMarkdown(text), false) };
  }
  const xhtml = kind === 'xhtml';
  const tree = treeOf(text, xhtml, contentSelector ? selectElements(text, contentSelector, xhtml) : null);
  markCode(tree.root);
  const blocks = readNodes(mainContentOf(tree, template, stored.url));
  return {
    // A page that is nothing but a menu has that as its content.
    blocks: blocks.length > 0 ? blocks : wholeOf(text, xhtml),
    description: tree.description,
    base: (tree.base && toAddress(tree.base, stored.url)?.href) || stored.url,
    encoding,
  };
}

/** What `learnTemplate` takes. Null for what is no web page. */
export function blockHashesOfBody(stored: StoredBody): Set<number> | null {
  const kind = kindOfBody(stored);
  if (kind !== 'html' && kind !== 'xhtml') return null;
  const { root } = treeOf(decodeBody(stored.body, contentTypeOf(stored)).text, kind === 'xhtml');
  measure(root);
  // The site's name is often a heading in its header, and must not be taken for a headline.
  const headings = blockHashesOf(root, isHeading);
  dropChrome(root);
  return new Set([...headings, ...blockHashesOf(root)]);
}
