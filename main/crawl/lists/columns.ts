import type { ListKind } from './lines.ts';
import type { Row } from './rows.ts';

export const NOTE_HEADING = /^(notes?|comments?|reason|description|메모|비고|설명|사유)$/i;
/** It names its column even if no cell there is an address. */
const SURE_HEADING = /(url|website|home ?page|홈페이지( 주소)?)$/i;
const MAX_HEADING_CHARS = 200;

/** Columns are counted from 0 here. */
export interface ColumnChoice {
  /** Undefined where the rivals are equally likely. */
  column?: number;
  /** Other columns that could be meant. */
  rivals: number[];
}

/** `websiteURL` and `website_url` have the words of `Website URL`. A mistyped address, `htp://site.org`, has none. */
function wordsOf(cell: string): string {
  if (cell.length > MAX_HEADING_CHARS || /^\S*(:\/|\.[a-z]{2,3}\b(?<!url))/i.test(cell)) return '';
  return cell
    .normalize()
    .replace(/(?<=[a-z])(?=[A-Z])|[_\s]+/g, ' ')
    .replace(/(?<=\D)(?=\d)/g, ' ');
}

/** The columns that each of the kind's headings matches, surest first. */
export function namedColumns(header: Row | undefined, kind: ListKind): number[][] {
  const words = header?.cells.map(wordsOf) ?? [];
  return kind.headings.map((heading) => words.flatMap((text, column) => (heading.test(text) ? column : [])));
}

/** The column that its heading names, or else the only one that holds entries. Never the fuller of two. */
export function chooseColumn(header: Row | undefined, body: Row[], kind: ListKind): ColumnChoice {
  const width = Math.max(1, ...body.map(({ cells }) => cells.length));
  const filled = (column: number): string[] => body.map(({ cells }) => cells[column] ?? '').filter(Boolean);
  const entries = (column: number): number => filled(column).filter(kind.resembles).length;
  const tiers = namedColumns(header, kind);
  const named = [...new Set(tiers.flat())];

  // `Address` may head street addresses, and `Site` names.
  const best = tiers.map((columns) => columns.filter(entries)).find((columns) => columns.length > 0);
  if (best) return choiceAmong(best, named.filter(entries));
  const all = [...Array(width).keys()].filter(entries);
  const [only] = named;
  const isSure = (column: number): boolean =>
    filled(column).length === 0 || SURE_HEADING.test(header?.cells[column] ?? '');
  if (only !== undefined && named.length === 1 && isSure(only)) return { column: only, rivals: all };
  // One company in a column of names may be called `Amazon.com`.
  const mostly = all.filter((column) => entries(column) > filled(column).length / 2);
  const likely = mostly.length > 0 ? mostly : all;
  return likely.length > 0 ? choiceAmong(likely, [...likely, ...named]) : { column: only ?? 0, rivals: [] };
}

function choiceAmong(best: number[], possible: number[]): ColumnChoice {
  const [column] = best;
  return best.length > 1 ? { rivals: best } : { column, rivals: possible.filter((other) => other !== column) };
}
