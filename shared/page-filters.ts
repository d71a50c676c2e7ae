// Filters on the table of pages: what their values mean, how they are typed, and the ready-made ones.
import { columnKinds, isTextual, PageColumn, type FilterTest, type PageFilter } from './pages.ts';
import { CrawldeckError } from './problem.ts';
import { readSize } from './sizes.ts';
import { Change, UrlState } from './urls.ts';

/** All that a value stands for: `4xx` is 400 to 499, and `2024-03` is every moment of that month. */
export type Span = [first: number, last: number];

/** In local time, as the window shows it. */
export function readPeriod(text: string): Span | undefined {
  const [, year, month, day] = (/^(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?$/.exec(text) ?? []).map(Number);
  if (!year || month === 0 || day === 0) return undefined;
  const [m, d] = [(month || 1) - 1, day || 1];
  const first = new Date(year, m, d);
  if (first.getMonth() !== m) return undefined;
  const next = day ? new Date(year, m, d + 1) : month ? new Date(year, m + 1) : new Date(year + 1, 0);
  return [first.getTime(), next.getTime() - 1];
}

/** For a column that is not textual. Undefined if the value does not suit it. */
export function readSpan(column: PageColumn, value: string): Span | undefined {
  const kind = columnKinds[column];
  if (kind === 'day' || kind === 'time') return readPeriod(value);
  if (kind === 'status' && /^[1-9]xx$/i.test(value)) return [parseInt(value) * 100, parseInt(value) * 100 + 99];
  const number = kind === 'size' ? readSize(value) : /^\d+(\.\d+)?$/.test(value) ? Number(value) : undefined;
  return number === undefined ? undefined : [number, number];
}

/** `is` takes several values, except in free text, where a comma is only a comma. */
export function valuesOf({ column, test, value }: PageFilter): string[] {
  const isList = test === 'is' && columnKinds[column] !== 'text' && columnKinds[column] !== 'address';
  return (isList ? value.split(',') : [value]).map((each) => each.trim());
}

export const takesValue = (test: FilterTest): boolean => test !== 'empty' && test !== 'repeated';

export const testsFor = (column: PageColumn): FilterTest[] =>
  isTextual(column)
    ? ['contains', 'is', 'empty', 'repeated']
    : ['is', 'above', 'atLeast', 'below', 'atMost', 'empty', 'repeated'];

const CHOICES: Partial<Record<PageColumn, readonly string[]>> = { state: UrlState.options, change: Change.options };
const EXAMPLES = { status: '404 or 4xx', size: '500 or 2MB', day: '2024-03-05', time: '2024-03-05', number: '10' };

/** What a value of this column looks like. Undefined for text. */
export const exampleFor = (column: PageColumn): string | undefined =>
  (EXAMPLES as Partial<Record<string, string>>)[columnKinds[column]];

/** Why the filter cannot be used, or undefined if it can. */
export function faultOf(filter: PageFilter): string | undefined {
  const { column, test } = filter;
  if (!testsFor(column).includes(test))
    return `${column} is ${isTextual(column) ? 'text, and has no range' : 'not text, so compare it with =, < or >'}`;
  if (!takesValue(test)) return undefined;
  const choices = test === 'is' ? CHOICES[column] : undefined;
  for (const value of valuesOf(filter)) {
    if (value === '') return `${column} needs a value`;
    if (choices && !choices.includes(value.toLowerCase())) return `${column} is one of ${choices.join(', ')}`;
    if (!isTextual(column) && !readSpan(column, value)) return `${column} takes a value such as ${exampleFor(column)}`;
  }
  return undefined;
}

/** Takes `responseMs`, `responsems` or `response-ms`. */
export function readColumn(name: string, field: string): PageColumn {
  const wanted = name.trim().replace(/[-_]/g, '').toLowerCase();
  const column = PageColumn.options.find((each) => each.toLowerCase() === wanted);
  if (column) return column;
  const detail = `there is no column "${name}"; the columns are ${PageColumn.options.join(', ')}`;
  throw new CrawldeckError('bad-input', { field, detail });
}

const SIGNS = {
  '>=': 'atLeast',
  '<=': 'atMost',
  '>': 'above',
  '<': 'below',
  '=': 'is',
  '~': 'contains',
  ':empty': 'empty',
  ':repeated': 'repeated',
} as const satisfies Record<string, FilterTest>;
const TYPED_FILTER = new RegExp(`^\\s*([\\w-]+)\\s*(!?)(${Object.keys(SIGNS).join('|')})(.*)$`, 's');

export const FILTER_EXAMPLES =
  'status=4xx,5xx, words<200, bytes>=1MB, url~/blog/, title!~draft, description:empty, titleTag:repeated';

/** Reads a filter as the command line and assistants write it. `field` is what an error calls it. */
export function readFilter(typed: string, field = 'filter'): PageFilter {
  const [, name, not, sign, value = ''] = TYPED_FILTER.exec(typed) ?? [];
  const test = SIGNS[sign as keyof typeof SIGNS];
  if (name === undefined || (!takesValue(test) && value.trim() !== ''))
    throw new CrawldeckError('bad-input', { field, detail: `"${typed}" is not written like ${FILTER_EXAMPLES}` });
  const filter = { column: readColumn(name, field), test, value: value.trim(), not: not === '!' };
  const detail = faultOf(filter);
  if (detail) throw new CrawldeckError('bad-input', { field, detail });
  return filter;
}

const WEB_PAGES = ['state=indexed', 'contentType~html'];

/** The questions that site owners ask most. */
export const pagePresets = {
  pages: WEB_PAGES,
  files: ['status=2xx', 'contentType!~html'],
  errors: ['state=failed'],
  redirects: ['state=redirected'],
  'no-title': [...WEB_PAGES, 'titleTag:empty'],
  'same-title': [...WEB_PAGES, 'titleTag:repeated'],
  'long-title': [...WEB_PAGES, 'titleLength>60'],
  'no-description': [...WEB_PAGES, 'description:empty'],
  'same-description': [...WEB_PAGES, 'description:repeated'],
  'no-heading': [...WEB_PAGES, 'heading:empty'],
  'few-words': [...WEB_PAGES, 'words<200'],
  unlinked: [...WEB_PAGES, 'inlinks=0'],
} satisfies Record<string, string[]>;
export type PagePreset = keyof typeof pagePresets;
