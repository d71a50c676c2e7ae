// Finds the lines that are items of a list, so that an item is known again when it has moved to another page.
import type { Line, ListItem, Piece } from '../../model/page-text.ts';
import { letterCount, textOf } from './tokens.ts';

/** A larger `tr`, `li` or repeated `div` lays out the page, and is no row. */
const MAX_ROW_LINES = 12;
const MAX_ROW_CHARS = 600;
/** Two like `div`s may be the page's columns. */
const MIN_LIKE_SIBLINGS = 3;
const MAX_ITEM_TEXT_CHARS = 200;
export const CELL_SEPARATOR = ' | ';

/** A block element, with the range of its lines. */
export interface Block {
  step: string;
  start: number;
  end: number;
  children: Block[];
  /** There is a `tr` or an `li` within it. */
  hasRows: boolean;
}

const isSmall = (lines: Line[]): boolean =>
  lines.length <= MAX_ROW_LINES && lines.reduce((sum, line) => sum + textOf(line).length, 0) <= MAX_ROW_CHARS;

/** Makes one line of the cells of a row. Each piece keeps the steps that led to its cell. */
export function joinRow(lines: Line[], { start }: Block, place: string): void {
  const cells = lines.slice(start, start + MAX_ROW_LINES + 1);
  if (!cells[0] || !isSmall(cells)) return;
  const depth = place.split('>').length;
  const pieces = cells.flatMap((cell, at): Piece[] => {
    const steps = cell.place.split('>');
    const cellStep = steps.findLastIndex((step) => /^t[dh]\b/.test(step));
    const own = cell.place === place ? [] : steps.slice(cellStep >= depth - 1 ? cellStep : -1);
    const inCell = cell.pieces.map((piece) => ({
      ...piece,
      part: [...own, piece.part ?? []].flat().join('>') || undefined,
    }));
    return at > 0 ? [{ text: CELL_SEPARATOR }, ...inCell] : inCell;
  });
  lines.splice(start, cells.length, { place, pieces, ...(cells[0].isChrome && { isChrome: true }) });
}

function itemOf(lines: Line[]): ListItem | undefined {
  const texts = new Map<string, string>();
  const headings = lines.filter(({ isHeading, pieces }) => isHeading && pieces.some(({ link }) => link));
  for (const { link, text } of (headings[0] ? [headings[0]] : lines).flatMap(({ pieces }) => pieces))
    if (link) texts.set(link, (texts.get(link) ?? '') + text);
  const [link, text] = [...texts].sort(([, one], [, other]) => letterCount(other) - letterCount(one))[0] ?? [];
  return link === undefined ? undefined : { link, text: (text?.trim() || link).slice(0, MAX_ITEM_TEXT_CHARS) };
}

function mark(lines: Line[]): void {
  const item = itemOf(lines);
  if (item) for (const line of lines) line.item = item;
}

/** For a block that has just ended. An item is a row, an article under a linked heading, or one of several like blocks. */
export function markItems(lines: Line[], block: Block, name: string): void {
  const linesOf = ({ start, end }: Block): Line[] => lines.slice(start, Math.min(end, start + MAX_ROW_LINES + 1));
  const counts = new Map<string, number>();
  for (const { step } of block.children) counts.set(step, (counts.get(step) ?? 0) + 1);
  for (const child of block.children) {
    const isRepeated =
      (counts.get(child.step) ?? 0) >= MIN_LIKE_SIBLINGS && /^(?:div|dl|section|article)\b/.test(child.step);
    if (isRepeated && !child.hasRows && isSmall(linesOf(child))) mark(linesOf(child));
  }
  const own = linesOf(block);
  const heading = own.find(({ isHeading }) => isHeading);
  if (name === 'article' && heading?.pieces.every(({ link }) => link)) mark(lines.slice(block.start, block.end));
  else if ((name === 'tr' || name === 'li') && !block.hasRows && own.length === 1) mark(own);
}

/** A line that is mostly its link is an item by itself, as in a directory listing or "Next: …". */
export function markLinkLines(lines: Line[]): void {
  for (const line of lines) {
    const linked = line.pieces.reduce((sum, { link, text }) => sum + (link ? letterCount(text) : 0), 0);
    if (!line.item && 2 * linked >= letterCount(textOf(line))) mark([line]);
  }
}
