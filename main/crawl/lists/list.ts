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

function readLines(text: string, kind: ListKind): Item[] {
  return text.split('\n').flatMap((written, index) => {
    const { content, note } = splitNote(written);
    if (/^[\s,;"]*$/.test(content)) return [];
    const whole = unquote(content);
    const parts = whole === content ? kind.split(content) : [{ text: whole, note: '' }];
    return parts.map((part) => ({ text: part.text, note: note || part.note, line: index + 1 }));
  });
}

/** A title is mere words above the first entry. A mistyped entry is not, and is left to be named. */
function withoutTitle(items: Item[], kind: ListKind): Item[] {
  const first = items.slice(0, MAX_TITLE_LINES + 1).findIndex(({ text }) => kind.resembles(text));
  return items.filter(({ text }, index) => index >= first || !kind.isTitle(text));
}
