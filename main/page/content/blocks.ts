// A page's content, between the format that it came in and the text or Markdown that it is written as.
import { withoutControls } from '../../../shared/plain-text.ts';
import { collapseSpace } from '../text.ts';

export interface Style {
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  code?: boolean;
  /** As the page wrote it. */
  href?: string;
}

/** White space is collapsed. `\n` alone is a line break, and an image's text is its `alt`. */
export interface Span {
  text: string;
  style: Style;
  image?: { src: string; title?: string };
}

export interface Table {
  kind: 'table';
  hasHeader: boolean;
  /** Rows of cells. The places that a cell spans, after its first, are empty. */
  rows: Span[][][];
}

export type Block =
  | { kind: 'paragraph'; spans: Span[] }
  | { kind: 'heading'; level: number; spans: Span[] }
  | { kind: 'code'; language: string; text: string }
  | { kind: 'quote'; blocks: Block[] }
  /** `start` is the first number of a numbered list. */
  | { kind: 'list'; start: number | null; items: Block[][] }
  | { kind: 'rule' }
  | Table;

export const PLAIN: Style = {};

export const plainSpans = (text: string): Span[] => (text === '' ? [] : [{ text, style: PLAIN }]);

/** For text as a document has it. */
export const spansOfText = (text: string): Span[] => plainSpans(withoutControls(collapseSpace(text)).trim());

/** The blocks as one line, for a table's cell or a heading. */
export function spansOf(blocks: Block[]): Span[] {
  const joined = (parts: Span[][]): Span[] =>
    parts.filter(({ length }) => length > 0).flatMap((spans, at) => (at > 0 ? [...plainSpans(' '), ...spans] : spans));
  return joined(
    blocks.map((block): Span[] => {
      switch (block.kind) {
        case 'code':
          return [{ text: block.text.replace(/\s+/g, ' ').trim(), style: { code: true } }];
        case 'quote':
          return spansOf(block.blocks);
        case 'list':
          return spansOf(block.items.flat());
        case 'table':
          return joined(block.rows.flat());
        case 'rule':
          return [];
        default:
          return block.spans.map((span) => (span.text === '\n' ? { ...span, text: ' ' } : span));
      }
    }),
  );
}

/** Every span, in order. */
export function* allSpans(blocks: Block[]): Generator<Span> {
  for (const block of blocks) {
    if (block.kind === 'quote') yield* allSpans(block.blocks);
    else if (block.kind === 'list') for (const item of block.items) yield* allSpans(item);
    else if (block.kind === 'table') for (const row of block.rows) for (const cell of row) yield* cell;
    else if ('spans' in block) yield* block.spans;
  }
}
