// Blocks as CommonMark, with the tables and strikethrough of GitHub's dialect. No HTML is ever written.
import type { Block, Table } from '../content/blocks.ts';
import { inlineMarkup, longestRun, paragraphMarkup, type LinkTarget } from './inline.ts';

/** Short rows of a wider table are not filled up, which would take rows times columns. */
const MAX_FILLED_COLUMNS = 64;

function tableMarkup({ rows, hasHeader }: Table, target: LinkTarget): string {
  const width = rows.reduce((widest, { length }) => Math.max(widest, length), 0);
  const line = (cells: string[], least: number): string =>
    `| ${Array.from({ length: Math.max(least, cells.length) }, (_, at) => cells[at] ?? '').join(' | ')} |`;
  const cells = rows.map((row) => row.map((cell) => inlineMarkup(cell, target).replaceAll('|', '\\|')));
  const header = (hasHeader && cells.shift()) || [];
  const body = cells.map((row) => line(row, Math.min(width, MAX_FILLED_COLUMNS)));
  return [line(header, width), line(Array<string>(width).fill('---'), width), ...body].join('\n');
}

/** `isAfterList`: another kind of marker keeps it from being read as more of that list. */
function listMarkup({ start, items }: Block & { kind: 'list' }, target: LinkTarget, isAfterList: boolean): string {
  const isSimple = ([first, second, third]: Block[]): boolean =>
    !second || (!third && first?.kind === 'paragraph' && second.kind === 'list' && (second.start ?? 1) === 1);
  const separator = items.every(isSimple) ? '\n' : '\n\n';
  return items
    .map((item) => blocksMarkup(item, target, separator))
    .filter(Boolean)
    .map((text, at) => {
      const marker = start === null ? (isAfterList ? '+ ' : '- ') : `${start + at}${isAfterList ? ')' : '.'} `;
      return marker + text.replace(/\n(?!\n)/g, `\n${' '.repeat(marker.length)}`);
    })
    .join(separator);
}

function blockMarkup(block: Block, target: LinkTarget, isAfterList: boolean): string {
  switch (block.kind) {
    case 'paragraph':
      return paragraphMarkup(block.spans, target);
    case 'heading': {
      // A heading's last `#` would be taken for its closing mark.
      const text = inlineMarkup(block.spans, target).replace(/(?<=^| )#+$/, '\\$&');
      return text && `${'#'.repeat(block.level)} ${text}`;
    }
    case 'code': {
      const fence = '`'.repeat(Math.max(3, longestRun(block.text, /`+/g) + 1));
      return `${fence}${block.language}\n${block.text}\n${fence}`;
    }
    case 'quote': {
      const text = blocksMarkup(block.blocks, target);
      return (
        text &&
        text
          .split('\n')
          .map((line) => (line ? `> ${line}` : '>'))
          .join('\n')
      );
    }
    case 'list':
      return listMarkup(block, target, isAfterList);
    case 'table':
      return tableMarkup(block, target);
    case 'rule':
      // Not `---`, which tools take for the edge of front matter.
      return '***';
  }
}

function blocksMarkup(blocks: Block[], target: LinkTarget, separator = '\n\n'): string {
  const parts: string[] = [];
  let isAfterList = false;
  for (const block of blocks) {
    const text = blockMarkup(block, target, isAfterList);
    if (text === '' || (block.kind === 'rule' && (parts.at(-1) ?? text) === text)) continue;
    parts.push(text);
    isAfterList = block.kind === 'list' && !isAfterList;
  }
  if (parts.at(-1) === '***') parts.pop();
  return parts.join(separator);
}

export const toMarkdown = (blocks: Block[], target: LinkTarget): string => blocksMarkup(blocks, target);
