import type { Block, Span } from './blocks.ts';

const CELL_SEPARATOR = ' | ';

export function textOfSpans(spans: Span[]): string {
  const text = spans.map((span) => (span.image ? ' ' : span.text)).join('');
  return text
    .replace(/ {2,}/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .trim();
}

function linesOf(block: Block): string[] {
  switch (block.kind) {
    case 'code':
      return [block.text];
    case 'quote':
      return block.blocks.flatMap(linesOf);
    case 'list':
      return block.items.flat().flatMap(linesOf);
    case 'table':
      return block.rows.map((row) => {
        const cells = row.map(textOfSpans);
        return cells.some(Boolean) ? cells.join(CELL_SEPARATOR).trim() : '';
      });
    case 'rule':
      return [];
    default:
      return [textOfSpans(block.spans)];
  }
}

/** A line for each heading, paragraph, item and row, and code as it was written. */
export function toPlainText(blocks: Block[]): string {
  return blocks.flatMap(linesOf).filter(Boolean).join('\n');
}
