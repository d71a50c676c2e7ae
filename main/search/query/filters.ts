import { normalForm } from '../../../shared/normal-form.ts';
import { readType, WEB_PAGE } from '../index/file-types.ts';
import { domainToASCII } from 'node:url';
import { primaryLanguage } from '../analysis/language.ts';
import { decodeUrl } from '../index/exact-match.ts';
import type { PageFacts } from '../index/storage.ts';
import type { PageUrl, SearchedCrawl } from './catalog.ts';
import type { Filter } from './query.ts';

/** A year or a month stands for its first day. */
function readDate(text: string): string | undefined {
  const [, year, month = '1', day = '1'] = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(text) ?? [];
  return year && `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

/** Undefined where the value makes no sense for the field; the two are then searched for as words. */
export function readFilter(field: string, typed: string, negated: boolean): Filter | undefined {
  const filter = (known: Filter['field'], value: string | null | undefined): Filter | undefined =>
    value ? { field: known, value, negated } : undefined;
  const text = typed.trim().toLowerCase();
  if (field === 'site') return filter(field, text.replace(/^https?:\/\//, '').replace(/^\*?\./, ''));
  if (field === 'inurl') return filter(field, text);
  if (field === 'type' || field === 'filetype') return filter('type', readType(text));
  if (field === 'lang') return filter(field, primaryLanguage(text));
  if (field === 'after' || field === 'before') return filter(field, readDate(text));
  return field === 'is' && ['gone', 'new', 'changed'].includes(text) ? filter(field, text) : undefined;
}

type Test<Subject> = (subject: Subject) => boolean;

const readable = (url: string): string => (url.includes('%') ? normalForm(decodeUrl(url)) : url).toLowerCase();

/** `example.org` includes its subdomains; a port or a path narrows it. */
function siteTest(value: string): Test<PageUrl> {
  const [, name = '', port, path] = /^(\[[^\]]*\]|[^:/]*)(:\d+)?([^]*)$/.exec(value) ?? [];
  const host = domainToASCII(name) || name;
  const subdomain = `.${host}`;
  const start = readable(path ?? '');
  return (url) => {
    if (url.host !== host && !url.host.endsWith(subdomain)) return false;
    if (!port && !start) return true;
    const slash = url.key.indexOf('/', 'https://'.length);
    const defaultPort = url.key.startsWith('https:') ? ':443' : ':80';
    const actualPort = /:\d+$/.exec(url.key.slice(0, slash))?.[0] ?? defaultPort;
    return (!port || port === actualPort) && readable(url.key.slice(slash)).startsWith(start);
  };
}

function inUrlTest(value: string): Test<PageUrl> {
  const part = readable(value);
  return ({ href }) => readable(href).includes(part);
}

/** Of several sites, languages or types any will do. Everything else must all hold. */
function combine<Subject>(filters: Filter[], testOf: (filter: Filter) => Test<Subject> | undefined): Test<Subject> {
  const all: Test<Subject>[] = [];
  const any: Test<Subject>[] = [];
  for (const filter of filters) {
    const test = testOf(filter);
    if (!test) continue;
    if (filter.negated) all.push((subject) => !test(subject));
    else (['site', 'lang', 'type'].includes(filter.field) ? any : all).push(test);
  }
  if (any.length > 0) all.push((subject) => any.some((test) => test(subject)));
  return all.length === 0 ? () => true : (subject) => all.every((test) => test(subject));
}

/** What the filters ask of a URL. A copy may pass where its original does not. */
export function urlTest(filters: Filter[]): Test<PageUrl> {
  return combine(filters, ({ field, value }) => {
    if (field === 'site') return siteTest(value);
    return field === 'inurl' ? inUrlTest(value) : undefined;
  });
}

export function pageTest(filters: Filter[]): Test<PageFacts> {
  const gone = filters.some(({ field, value, negated }) => field === 'is' && value === 'gone' && !negated);
  const passes = combine<PageFacts>(filters, ({ field, value }) => {
    if (field === 'lang') return ({ language }) => language === value;
    if (field === 'after') return ({ date }) => date !== null && date >= value;
    return field === 'before' ? ({ date }) => date !== null && date < value : undefined;
  });
  return (page) => page.gone === gone && passes(page);
}

/** `types` is by URL id, as `readTypes` gives it. */
export function typeTest(filters: Filter[], types: ReadonlyMap<number, string> | undefined): Test<PageFacts> {
  return combine<PageFacts>(filters, ({ field, value }) =>
    field === 'type' ? ({ id }) => (types?.get(id) ?? WEB_PAGE) === value : undefined,
  );
}

/** What `is:new` and `is:changed` ask of a page of this crawl. */
export async function changeTest(filters: Filter[], crawl: SearchedCrawl): Promise<Test<PageFacts>> {
  const found = new Map<Filter, Set<number>>();
  for (const filter of filters)
    if (filter.field === 'is' && (filter.value === 'new' || filter.value === 'changed'))
      found.set(filter, new Set(await crawl.pagesFound?.(filter.value)));
  return combine<PageFacts>(filters, (filter) => {
    const ids = found.get(filter);
    return ids && (({ id }) => ids.has(id));
  });
}
