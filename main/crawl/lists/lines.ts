/** A line or cell of a list, not yet checked as an entry. */
export interface Item {
  text: string;
  note: string;
  line: number;
}

/** What tells a list of roots from a list of rules. */
export interface ListKind {
  /** Headings of the column that holds the entries. */
  heading: RegExp;
  /** Whether the text looks like an entry, rather than a word or a number beside one. */
  resembles(text: string): boolean;
  isTitle(text: string): boolean;
  /** The entries of a line that is not a table's row. */
  split(line: string): Omit<Item, 'line'>[];
  /** Throws a CrawldeckError for a bad entry. Of entries with the same identity, the first is kept. */
  read(text: string): { text: string; identity: string };
}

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

export function unquote(text: string): string {
  if (text.length > 1 && closingQuote(text) === text.length - 1) return text.slice(1, -1).replaceAll('""', '"').trim();
  return /^(?:'([^']*)'|“([^”]*)”|‘([^’]*)’|<([^<>]*)>)$/.exec(text)?.slice(1).join('').trim() ?? text;
}
