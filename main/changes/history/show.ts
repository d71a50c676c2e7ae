// A stored difference as people see it: rows of spans for the window, and sentences for lists and feeds.
import {
  PageField,
  type ChangeEntry,
  type DiffRow,
  type DiffSpan,
  type FieldChange,
  type Fold,
} from '../../../shared/changes.ts';
import type { Line } from '../../model/page-text.ts';
import { isField, type Difference } from '../diff/difference.ts';
import { isEdit, segmentsOf, shownText, type Segment } from '../diff/edits.ts';
import type { LinePair } from '../diff/line-diff.ts';
import { strongestOf, type Marks } from '../judge/page.ts';
import { partsOf } from '../parts.ts';
import { CELL_SEPARATOR } from '../text/list-items.ts';

/** Of each of `added` and `removed`. */
const MAX_TEXTS = 200;
const SENTENCE_END = /(?<=\p{L}{2}[.!?]["')\]”’]?\s|[다요][.!?]\s|[。！？])/u;

const fieldOf = ({ place }: Line): PageField | null => PageField.safeParse(place.slice(1)).data ?? null;

export const sameRow = (line: Line, side?: DiffSpan['side']): DiffRow => ({
  ...{ spans: [{ text: shownText(line), side }], field: isField(line) ? fieldOf(line) : null },
  ...{ fold: null, parts: [] },
});

function spansOf(segments: Segment[], folds: (Fold | null)[]): DiffSpan[] {
  let at = 0;
  return segments.flatMap((segment): DiffSpan[] => {
    if (!isEdit(segment)) return [{ text: segment }];
    const flags = { ...(folds[at++] && { isFolded: true }), ...(segment.kind === 'address' && { isAddress: true }) };
    return (['before', 'after'] as const).flatMap((side) =>
      segment[side] ? { text: segment[side], side, ...flags } : [],
    );
  });
}

/** `foldAt` gives the fold of the line's edit with this index. */
export function rowOf(pair: LinePair, foldAt: (index: number) => Fold | null): DiffRow {
  const segments = segmentsOf(pair);
  const edits = segments.filter(isEdit);
  const folds = edits.map((_, index) => foldAt(index));
  const [first, line] = [edits[folds.indexOf(null)] ?? edits[0], pair.after ?? pair.before];
  const fold = folds.includes(null) ? null : (strongestOf(folds) ?? 'list');
  return {
    spans: spansOf(segments, fold ? [] : folds),
    ...{ field: line && isField(line) ? fieldOf(line) : null, fold, parts: first ? partsOf(first) : [] },
  };
}

/** The lines that differ. A new or a gone page has its own text too, in place of what differs from its twin. */
export function rowsOf(
  difference: Difference,
  marks: Marks,
  course: ChangeEntry['change'],
  isFolded: boolean,
): DiffRow[] {
  const { pairs, excerpt = [], twin } = difference;
  const rows = pairs.map((pair, at) =>
    rowOf(pair, (index) => (typeof marks === 'string' ? marks : (marks[at]?.[index] ?? null))),
  );
  if (twin && isFolded) return rows;
  return [...(twin ? [] : rows), ...excerpt.map((line) => sameRow(line, course === 'gone' ? 'before' : 'after'))];
}

const otherThan = (side: DiffSpan['side']): DiffSpan['side'] => (side === 'before' ? 'after' : 'before');

/** The sentences of one version that an edit touches. A table's row stays whole. */
function sentencesOf({ spans }: DiffRow, side: 'before' | 'after'): string[] {
  const edited: [start: number, end: number][] = [];
  let text = '';
  for (const span of spans.filter(({ isAddress }) => !isAddress)) {
    const start = text.length;
    if (span.side !== otherThan(side)) text += span.text;
    if (span.side && !span.isFolded) edited.push([start, text.length]);
  }
  const addresses = spans.filter((span) => span.isAddress && !span.isFolded);
  const own = addresses.filter((span) => span.side === side).map((span) => span.text);
  if (addresses.length > 0) return [[text.trim(), ...own].filter(Boolean).join(' → ')].filter(Boolean);
  let end = 0;
  return (text.includes(CELL_SEPARATOR) ? [text] : text.split(SENTENCE_END)).flatMap((sentence) => {
    const start = end;
    end += sentence.length;
    // Where this version only lacks something, that touches a sentence unless it lies between two.
    const isTouched = edited.some(([from, to]) => from < start + sentence.trimEnd().length && to > start);
    const isExtended = edited.some(
      ([from, to]) => from === to && (from === 0 ? start === 0 : from === text.length && end === from),
    );
    return (isTouched || (isExtended && !SENTENCE_END.test(`${sentence} x`))) && sentence.trim() ? sentence.trim() : [];
  });
}

function fieldChangeOf({ field, spans }: DiffRow): FieldChange[] {
  const textIn = (side: 'before' | 'after'): string =>
    spans.map((span) => (span.side === otherThan(side) ? '' : span.text)).join('');
  return field ? [{ field, before: textIn('before'), after: textIn('after') }] : [];
}

export function summaryOf(rows: DiffRow[]): Pick<ChangeEntry, 'added' | 'removed' | 'fields'> {
  const text = rows.filter(({ field }) => field === null || field === 'title');
  const texts = (side: 'before' | 'after'): string[] =>
    [...new Set(text.flatMap((row) => sentencesOf(row, side)))].slice(0, MAX_TEXTS);
  return { added: texts('after'), removed: texts('before'), fields: rows.flatMap(fieldChangeOf) };
}
