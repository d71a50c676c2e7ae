import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import type { ParsedList } from '../../../shared/rules.ts';
import { decodeBody } from '../../page/decode.ts';
import { splitNote, unquote, type Item, type ListKind } from './lines.ts';
import { readTable } from './table.ts';

export const MAX_LIST_BYTES = 16 * 2 ** 20;
/** A file with this many bad lines is not a list, and naming more helps no one. */
export const MAX_LIST_PROBLEMS = 1000;
const MAX_TITLE_LINES = 5;

/** Reads a plain list or a table. Throws only where the whole file is too large or is not text. */
export function readList(source: Uint8Array | string, file: string, kind: ListKind): ParsedList {
  const text = listText(source, file);
  const list: ParsedList = { entries: [], problems: [] };
  const seen = new Set<string>();
  for (const { text: written, note, line } of readTable(text, kind) ?? withoutTitle(readLines(text, kind), kind)) {
    try {
      const { text: entry, identity } = kind.read(written);
      if (!seen.has(identity)) list.entries.push({ text: entry, note, line });
      seen.add(identity);
    } catch (error) {
      const { code, facts } = toProblem(error);
      list.problems.push(toProblem(new CrawldeckError('bad-line', { ...facts, cause: code, line, file })));
      if (list.problems.length >= MAX_LIST_PROBLEMS) break;
    }
  }
  return list;
}

/** With LF for every line end, and without the zero-width characters that come along with pasted text. */
function listText(source: Uint8Array | string, file: string): string {
  if (Buffer.byteLength(source) > MAX_LIST_BYTES)
    throw new CrawldeckError('file-too-large', { file, maxBytes: MAX_LIST_BYTES });
  const text = typeof source === 'string' ? source : decodeBody(source, 'text/plain', { likelyKorean: true }).text;
  if (text.includes('\0') || /^(%PDF-|\{\\rtf)/.test(text)) throw new CrawldeckError('not-a-text-file', { file });
  return text.replace(/\r\n?/g, '\n').replace(/[\ufeff\u200b]/g, '');
}

/** An empty CSV row, or the code fence around a list that was copied from a chat. */
const EMPTY_LINE = /^[\s,;"]*$|^```\w*$/;

/** A generator, so that a large file that is no list is abandoned after its first thousand bad lines. */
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

/** Drops prose above the first entry. A mistyped entry such as `htp://a.org` stays, so that it is reported. */
function* withoutTitle(items: Generator<Item>, kind: ListKind): Generator<Item> {
  const top: Item[] = [];
  for (let next = items.next(); !next.done; next = items.next()) if (top.push(next.value) > MAX_TITLE_LINES) break;
  const first = top.findIndex(({ text }) => kind.resembles(text));
  yield* top.filter(({ text }, index) => index >= first || !kind.isTitle(text));
  yield* items;
}
