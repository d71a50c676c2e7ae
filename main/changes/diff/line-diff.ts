import { diffArrays } from 'diff';
import type { Line } from '../../model/page-text.ts';
import { skeletonOf, textOf, tokensOf } from '../text/tokens.ts';

/** Myers' algorithm takes the square of this. Past it, lines are matched without regard to their order. */
const MAX_ORDERED_EDITS = 1500;
/** How far ahead a line's other version is looked for. */
const MAX_PAIRING_LINES = 40;
const MIN_PAIR_LIKENESS = 0.5;
const MAX_NEIGHBOUR_CHARS = 60;

/** A line that differs, with what is needed of the page around it. */
export interface PlacedLine extends Line {
  /** The starts of the lines beside it, or beside its list, with `#` for values. */
  above: string;
  below: string;
  /** Most lines of its place differ too. */
  fillsPlace?: boolean;
  /** The other version does not have its item at all. */
  isWholeItem?: boolean;
}

/** Two versions of a line, or a line that only one version has. Pairs that are next to each other share a `hunk`. */
export interface LinePair {
  hunk: number;
  before?: PlacedLine;
  after?: PlacedLine;
}

/** A line that is the same in both versions, or a pair. */
export type AlignedLine = { same: Line } | LinePair;

/** The item's text is part of it, or the "admin" under one post would be matched with that under another. */
const keyOf = (line: Line): string =>
  [textOf(line), line.item?.text, ...line.pieces.flatMap(({ link, media }) => [link ?? [], media ?? []].flat())].join(
    '\n',
  );

/** For each line of `after`, the index of the same line in `before`, or -1. The indexes rise. */
function matchLines(before: string[], after: string[]): number[] {
  const [inBefore, inAfter] = [new Set(before), new Set(after)];
  const olds = [...before.keys()].filter((at) => inAfter.has(before[at] ?? ''));
  const news = [...after.keys()].filter((at) => inBefore.has(after[at] ?? ''));
  const matches = after.map(() => -1);
  const comparator = (old: number, now: number): boolean => before[old] === after[now];
  let [old, now] = [0, 0];
  for (const { added, removed, count } of diffArrays(olds, news, { comparator, maxEditLength: MAX_ORDERED_EDITS }) ??
    []) {
    if (!added && !removed) for (let n = 0; n < count; n++) matches[news[now + n] ?? 0] = olds[old + n] ?? -1;
    if (!added) old += count;
    if (!removed) now += count;
  }
  return matches;
}

const termsOf = (line: Line): string[] =>
  tokensOf(line).flatMap(({ text, kind }) => (kind === 'other' ? [] : kind === 'value' ? '#' : text));

function likenessOf(one: string[], other: string[]): number {
  const left = new Map<string, number>();
  for (const term of one) left.set(term, (left.get(term) ?? 0) + 1);
  const shared = other.filter((term) => (left.set(term, (left.get(term) ?? 0) - 1).get(term) ?? -1) >= 0).length;
  return one.length + other.length === 0 ? 1 : (2 * shared) / (one.length + other.length);
}

/** The share of their words that two lines have in common, from 0 to 1. All values count as one word. */
export const likeness = (one: Line, other: Line): number => likenessOf(termsOf(one), termsOf(other));

interface Unmatched {
  line: PlacedLine;
  hunk: number;
  partner?: Unmatched;
  terms?: string[];
}

function pairByKey(olds: Unmatched[], news: Unmatched[], keyOfLine: (line: PlacedLine) => string | undefined): void {
  const waiting = new Map<string | undefined, Unmatched[]>();
  for (const old of olds.filter(({ partner }) => !partner).reverse()) {
    const key = keyOfLine(old.line);
    if (key !== undefined)
      waiting
        .set(key, waiting.get(key) ?? [])
        .get(key)
        ?.push(old);
  }
  for (const now of news) {
    const old = now.partner ? undefined : waiting.get(keyOfLine(now.line))?.pop();
    if (old) [old.partner, now.partner] = [now, old];
  }
}

/** Two different items are never versions of each other, however alike "Notice 12" and "Notice 15" are. */
function mayPair({ line: one }: Unmatched, { line: other }: Unmatched): boolean {
  if (one.place.startsWith('@') || other.place.startsWith('@')) return false;
  return !one.item || !other.item || one.item.link === other.item.link || one.item.text === other.item.text;
}

function pairByLikeness(olds: Unmatched[], news: Unmatched[]): void {
  const terms = (one: Unmatched): string[] => (one.terms ??= termsOf(one.line));
  let from = 0;
  for (const now of news.filter(({ partner }) => !partner)) {
    while ((olds[from]?.hunk ?? Infinity) < now.hunk) from++;
    let best = { at: -1, score: MIN_PAIR_LIKENESS - Number.EPSILON };
    for (const [offset, old] of olds.slice(from, from + MAX_PAIRING_LINES).entries()) {
      const score = old.hunk === now.hunk && !old.partner && mayPair(old, now) ? likenessOf(terms(old), terms(now)) : 0;
      if (score > best.score) best = { at: from + offset, score };
    }
    const old = olds[best.at];
    if (old) [old.partner, now.partner, from] = [now, old, best.at + 1];
  }
}

function placeLines(lines: Line[], differing: number[], other: Line[]): Map<number, PlacedLine> {
  const otherItems = new Set(other.flatMap(({ item }) => (item ? [item.text, item.link] : [])));
  const balance = new Map<string, number>();
  for (const { place } of lines) balance.set(place, (balance.get(place) ?? 0) - 1);
  for (const at of differing) balance.set(lines[at]?.place ?? '', (balance.get(lines[at]?.place ?? '') ?? 0) + 2);
  const beside = (at: number, step: number): string => {
    const { item, place } = lines[at] ?? {};
    let next = at + step;
    while (item && lines[next]?.item && lines[next]?.place === place && Math.abs(next - at) < MAX_PAIRING_LINES)
      next += step;
    const line = lines[next];
    return line && !line.place.startsWith('@') ? skeletonOf(line).slice(0, MAX_NEIGHBOUR_CHARS) : '';
  };
  return new Map(
    differing.map((at) => {
      const line = lines[at] as Line;
      const isWholeItem = line.item && !otherItems.has(line.item.text) && !otherItems.has(line.item.link);
      const fillsPlace = (balance.get(line.place) ?? 0) > 0;
      return [at, { ...line, above: beside(at, -1), below: beside(at, 1), fillsPlace, isWholeItem }];
    }),
  );
}

/** All lines of both versions, in reading order. */
export function alignLines(before: Line[], after: Line[]): AlignedLine[] {
  const matches = matchLines(before.map(keyOf), after.map(keyOf));
  const kept = new Set(matches);
  const oldLines = placeLines(
    before,
    [...before.keys()].filter((at) => !kept.has(at)),
    after,
  );
  const newLines = placeLines(
    after,
    [...after.keys()].filter((at) => matches[at] === -1),
    before,
  );
  const order: ({ same: Line } | { old: Unmatched } | { now: Unmatched })[] = [];
  let [hunk, oldAt] = [0, 0];
  const takeRemoved = (): void => {
    for (let line; (line = oldLines.get(oldAt)); oldAt++) order.push({ old: { line, hunk } });
  };
  for (const [at, same] of after.entries()) {
    takeRemoved();
    const line = newLines.get(at);
    order.push(line ? { now: { line, hunk } } : { same });
    if (!line) [hunk, oldAt] = [hunk + 1, oldAt + 1];
  }
  takeRemoved();

  const olds = order.flatMap((step) => ('old' in step ? step.old : []));
  const news = order.flatMap((step) => ('now' in step ? step.now : []));
  pairByKey(olds, news, ({ place }) => (place.startsWith('@') ? place : undefined));
  // An item that has moved under another heading, as from "Open" to "Closed", is removed and added.
  pairByKey(olds, news, (line) => line.item && `${line.item.link}\n${line.above}\n${skeletonOf(line)}`);
  pairByKey(olds, news, (line) => line.item && `${line.item.text}\n${line.above}\n${skeletonOf(line)}`);
  pairByLikeness(olds, news);
  pairByKey(olds, news, ({ item, place, above }) => item && `${item.link}\n${above}\n${place}`);
  return order.flatMap((step): AlignedLine[] => {
    if ('same' in step) return [step];
    if ('old' in step) return step.old.partner ? [] : [{ hunk: step.old.hunk, before: step.old.line }];
    return [{ hunk: step.now.hunk, before: step.now.partner?.line, after: step.now.line }];
  });
}

export const isPair = (line: AlignedLine): line is LinePair => !('same' in line);

export const diffLines = (before: Line[], after: Line[]): LinePair[] => alignLines(before, after).filter(isPair);
