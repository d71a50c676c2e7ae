// Which columns the table shows, in which order and how wide. It is one of the user's preferences.
import { columnKinds, PageColumn, type ColumnKind } from '../../../shared/pages.ts';
import { changePreferences, usePreferences } from '../../state/preferences.ts';
import { reportError } from '../../state/toasts.ts';

export interface ShownColumn {
  name: PageColumn;
  width: number;
}

export const MIN_WIDTH_PX = 56;
const MAX_WIDTH_PX = 1200;

const KIND_WIDTHS: Record<ColumnKind, number> = {
  address: 280,
  text: 240,
  code: 112,
  status: 76,
  number: 96,
  size: 88,
  day: 104,
  time: 168,
};
const WIDTHS: Partial<Record<PageColumn, number>> = {
  url: 360,
  state: 124,
  reason: 150,
  depth: 80,
  inlinks: 120,
  outlinks: 112,
  words: 88,
  titleLength: 116,
  descriptionLength: 156,
  responseMs: 132,
};

const OPTIONAL: PageColumn[] = [
  'reason',
  'titleTag',
  'titleLength',
  'descriptionLength',
  'redirectsTo',
  'referrer',
  'change',
  'fetchedAt',
];

export const atUsualWidth = (name: PageColumn): ShownColumn => ({
  name,
  width: WIDTHS[name] ?? KIND_WIDTHS[columnKinds[name]],
});
export const clampWidth = (width: number): number => Math.round(Math.min(Math.max(width, MIN_WIDTH_PX), MAX_WIDTH_PX));

const USUAL = PageColumn.options.filter((name) => !OPTIONAL.includes(name)).map(atUsualWidth);

/** The URL is always first. A name that this version does not know is left out. */
export function useColumns(): ShownColumn[] {
  const saved = usePreferences(({ pageColumns }) => pageColumns) ?? USUAL;
  const widths = new Map([atUsualWidth('url'), ...saved].map(({ name, width }) => [name, clampWidth(width)]));
  return [...widths].flatMap(([name, width]) => {
    const known = PageColumn.safeParse(name);
    return known.success ? { name: known.data, width } : [];
  });
}

/** Null brings back the usual ones. */
export const saveColumns = (pageColumns: ShownColumn[] | null): void =>
  void changePreferences({ pageColumns }).catch(reportError);

/** The new column goes after the nearest one that usually stands before it. */
export function withColumn(columns: ShownColumn[], name: PageColumn): ShownColumn[] {
  const earlier = PageColumn.options.slice(0, PageColumn.options.indexOf(name));
  const places = earlier.map((each) => columns.findIndex((column) => column.name === each));
  return columns.toSpliced((places.findLast((place) => place >= 0) ?? 0) + 1, 0, atUsualWidth(name));
}

export function moved(columns: ShownColumn[], from: number, to: number): ShownColumn[] {
  return columns.toSpliced(from, 1).toSpliced(to, 0, ...columns.slice(from, from + 1));
}
