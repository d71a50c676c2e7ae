import type { LeftOutReason } from '../../../shared/lists.ts';
import type { WarningCode } from '../../../shared/problem.ts';

/** A line or cell of a list, not yet checked as an entry. */
export interface Item {
  text: string;
  note: string;
  line: number;
  /** Why it is no entry. */
  leftOut?: LeftOutReason;
  /** Why it may have been meant otherwise. */
  doubt?: WarningCode;
}

export type Part = Omit<Item, 'line'>;

/** What tells a list of roots from a list of rules. */
export interface ListKind {
  /** Headings of the column that holds the entries, surest first. The last finds a word anywhere in a heading. */
  headings: [name: RegExp, synonym: RegExp, word: RegExp];
  /** Whether the text looks like an entry, rather than a word or a number beside one. */
  resembles(text: string): boolean;
  isTitle(text: string): boolean;
  /** The entries of a line or a cell. */
  split(text: string): Part[];
  /** Whether the line has a format of its own, so that its tabs and commas make no table. */
  isFormatted?(line: string): boolean;
  /** Throws a CrawldeckError for a bad entry. Of entries with the same identity, the first is kept. */
  read(text: string): { text: string; identity: string };
}

const MAX_TITLE_LINES = 5;
/** An empty CSV row. */
const EMPTY_LINE = /^[\s,;"]*$/;
/** `* # note` is the rule `*` with a note. */
const BULLET = /^\s*(?:(?:[-+–—·>]|\*{1,3}|\d{1,6}[.)])\s+(?:\[[ xX]\]\s+)?|-(?=\/)|[•◦▪●○■‣]\s*){1,4}(?=[^\s#])/;

export const withoutBullet = (line: string): string => line.replace(BULLET, '');

/** A `#` begins a comment at the start of a line or after a space; inside a URL or quotes it is text. */
export function splitNote(written: string): { content: string; note: string } {
  const line = written.trim();
  if (/^"?#/.test(line)) return { content: '', note: '' };
  const from = closingQuote(line) + 1;
  const found = line.slice(from).search(/^re:/i.test(line) ? /\s#(\s|$)/ : /\s#/);
  if (found < 0) return { content: line, note: '' };
  return { content: line.slice(0, from + found).trim(), note: line.slice(from + found + 2).trim() };
}

/** Where the quotes that open the text close, or -1. Inside them a quote is doubled, as in CSV. */
function closingQuote(text: string): number {
  if (!text.startsWith('"')) return -1;
  let position = text.indexOf('"', 1);
  while (position > 0 && text[position + 1] === '"') position = text.indexOf('"', position + 2);
  return position;
}

/** Takes off quotes, angle brackets, and Markdown's code and link marks. */
export function unquote(text: string): string {
  if (text.length > 1 && closingQuote(text) === text.length - 1) return text.slice(1, -1).replaceAll('""', '"').trim();
  const marked = /^(?:'([^']*)'|“([^”]*)”|‘([^’]*)’|<([^<>]*)>|`([^`]*)`|\[[^\]]*\]\((\S+)\))$/.exec(text);
  return marked?.slice(1).join('').trim() ?? text;
}

/** The items of one line or cell. What is quoted is one entry, whatever it holds. */
export function itemsOf(written: string, line: number, kind: ListKind): Item[] {
  const { content, note } = splitNote(withoutBullet(written));
  if (EMPTY_LINE.test(content)) return written.includes('#') ? [{ text: written, note, line, leftOut: 'comment' }] : [];
  const whole = unquote(content);
  const parts = whole === content ? kind.split(content) : [{ text: whole, note: '' }];
  return parts.map((part) => ({ ...part, note: note || part.note, line }));
}

/** A generator, so that a large file that is no list is abandoned after its first thousand bad lines. */
function* eachLine(text: string, kind: ListKind): Generator<Item> {
  for (let start = 0, end = 0, line = 1; end >= 0; start = end + 1, line++) {
    end = text.indexOf('\n', start);
    if (end !== start) yield* itemsOf(text.slice(start, end < 0 ? undefined : end), line, kind);
  }
}

/** Prose above the first entry is a title. A mistyped entry such as `htp://a.org` is not, so that it is reported. */
export function* readLines(text: string, kind: ListKind): Generator<Item> {
  const items = eachLine(text, kind);
  const top: Item[] = [];
  for (let count = 0; count <= MAX_TITLE_LINES;) {
    const next = items.next();
    if (next.done) break;
    top.push(next.value);
    if (!next.value.leftOut) count++;
  }
  const first = top.findIndex((item) => !item.leftOut && kind.resembles(item.text));
  // A heading with nothing under it is an empty list.
  const [only, second] = top.filter(({ leftOut }) => !leftOut);
  const isEmpty = only && !second && first < 0 && kind.headings.some((heading) => heading.test(only.text));
  for (const [index, item] of top.entries()) {
    const isHeading = (index < first || isEmpty) && !item.leftOut && kind.isTitle(item.text);
    yield isHeading ? { ...item, leftOut: 'heading' } : item;
  }
  yield* items;
}
