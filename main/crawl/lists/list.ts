import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import type { ListReading } from '../../../shared/rules.ts';
import { listText } from './list-text.ts';
import { splitNote, unquote, type Item, type ListKind } from './lines.ts';
import { readTable } from './table.ts';

/** A file with this many bad lines is not a list, and naming more helps no one. */
export const MAX_LIST_PROBLEMS = 1000;
const MAX_TITLE_LINES = 5;

/** Reads a plain list or a table. Throws only where the whole file is too large or is not text. */
export function readList(source: Uint8Array | string, file: string, kind: ListKind): ListReading {
  const text = listText(source, file);
  const reading: ListReading = { entries: [], problems: [] };
  const seen = new Set<string>();
  for (const { text: written, note, line } of readTable(text, kind) ?? withoutTitle(readLines(text, kind), kind)) {
    try {
      const { text: entry, identity } = kind.read(written);
      if (!seen.has(identity)) reading.entries.push({ text: entry, note, line });
      seen.add(identity);
    } catch (error) {
      const { code, facts } = toProblem(error);
      reading.problems.push(toProblem(new CrawldeckError('bad-line', { ...facts, cause: code, line, file })));
      if (reading.problems.length >= MAX_LIST_PROBLEMS) break;
    }
  }
  return reading;
}

/** Holds no entry: the marks of an empty row, or the fence around a list copied from a chat or an issue. */
const EMPTY_LINE = /^[\s,;"]*$|^```\w*$/;

/** One at a time, so that a file that is no list is given up at its first thousand lines. */
function* readLines(text: string, kind: ListKind): Generator<Item> {
  for (let start = 0, end = 0, line = 1; end >= 0; start = end + 1, line++) {
    end = text.indexOf('\n', start);
    if (end === start) continue;
    const { content, note } = splitNote(text.slice(start, end < 0 ? undefined : end));
    if (EMPTY_LINE.test(content)) continue;
    const whole = unquote(content);
    const parts = whole === content ? kind.split(content) : [{ text: whole, note: '' }];
    for (const part of parts) yield { text: part.text, note: note || part.note, line };
  }
}

/** A title is mere words above the first entry. A mistyped entry is not, and is left to be named. */
function* withoutTitle(items: Generator<Item>, kind: ListKind): Generator<Item> {
  const top: Item[] = [];
  for (let next = items.next(); !next.done; next = items.next()) if (top.push(next.value) > MAX_TITLE_LINES) break;
  const first = top.findIndex(({ text }) => kind.resembles(text));
  yield* top.filter(({ text }, index) => index >= first || !kind.isTitle(text));
  yield* items;
}
