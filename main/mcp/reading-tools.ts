// The tools that find and read pages.
import { z } from 'zod';
import { describeReason } from '../../shared/codes/reasons.ts';
import { FILTER_EXAMPLES, readFilter } from '../../shared/page-filters.ts';
import { PageColumn } from '../../shared/pages.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { crawlField, defineTool, isoTime, limitField, markUntrusted, offsetField, type Tool } from './tool.ts';

/** About 5,000 tokens of English. Assistants refuse results of more than some 25,000. */
const USUAL_PIECE_CHARS = 20_000;
const MAX_PIECE_CHARS = 200_000;

const anyCrawlField = crawlField.describe('The id or name from list_crawls. Default: any crawl.');

/** A piece ends with a paragraph or a line, unless that would halve it, and never inside a character. */
export function pieceEnd(text: string, start: number, maxChars: number): number {
  if (text.length - start <= maxChars) return text.length;
  const piece = text.slice(start, start + maxChars);
  const ends = ['\n\n', '\n', ' '].map((gap) => piece.lastIndexOf(gap) + gap.length);
  return start + (ends.find((end) => end > maxChars / 2) ?? piece.replace(/\p{Cs}$/u, '').length);
}

const search = defineTool({
  name: 'search',
  description:
    'Full-text search of the crawled pages and documents, in English or Korean. Read a result with read_page.',
  input: {
    query: z.string().trim().min(1).describe('Words, "a phrase", -excluded, site:example.org, filetype:pdf.'),
    crawl: anyCrawlField,
    host: z.string().optional(),
    language: z.string().optional().describe('Such as en or ko.'),
    limit: limitField(10, 100),
    offset: offsetField,
  },
  async run({ crawl: named, ...request }, { service, crawls }) {
    const crawl = named === undefined ? crawls.only : await crawls.choose(named);
    const { total, suggestion, results } = await service.search({ ...request, crawl });
    // An empty library is not the same as no match.
    if (total === 0 && crawl === undefined) await crawls.choose(undefined);
    return {
      total,
      ...(suggestion !== null && { didYouMean: suggestion }),
      results: results.map(({ url, title, snippet, date, matchesAll, gone, crawl: found }) => ({
        ...{ url, title, snippet, date, matchesAll },
        ...(gone && { gone }),
        ...(crawl === undefined && { crawl: found }),
      })),
    };
  },
});

const readPage = defineTool({
  name: 'read_page',
  description:
    'The stored content of one page or document as Markdown, without menus. A long one comes in pieces. Nothing is fetched.',
  input: {
    url: z.string(),
    crawl: anyCrawlField,
    start: offsetField.describe('Where the piece begins, as the piece before it says.'),
    maxChars: z.int().min(100).max(MAX_PIECE_CHARS).default(USUAL_PIECE_CHARS),
  },
  async run({ url, crawl: named, start, maxChars }, { service, crawls }) {
    const { markdown } = await service.pageMarkdown({
      crawl: await crawls.holding(url, named),
      url,
      frontMatter: true,
    });
    const { length } = markdown;
    if (start > 0 && start >= length)
      throw new CrawldeckError('bad-input', { field: 'start', detail: `the page has only ${length} characters` });
    const end = pieceEnd(markdown, start, maxChars);
    const piece = markUntrusted(markdown.slice(start, end));
    if (end < length)
      return `${piece}\nCharacters ${start} to ${end} of ${length}. For more, call read_page with start=${end}.`;
    return start > 0 ? `${piece}\nThis is the last piece.` : piece;
  },
});

const listPages = defineTool({
  name: 'list_pages',
  description:
    "The table of a crawl's URLs, filtered and sorted: status, title, description, links in, words, size and more.",
  input: {
    crawl: crawlField,
    text: z.string().optional().describe('Any part of the address, title, description or heading.'),
    where: z.array(z.string()).default([]).describe(`Filters that must all hold, such as ${FILTER_EXAMPLES}.`),
    sort: PageColumn.optional(),
    descending: z.boolean().default(false),
    columns: z
      .array(PageColumn)
      .default(['status', 'state', 'title'])
      .describe('Besides url and those in sort and where.'),
    limit: limitField(50, 1000),
    offset: offsetField,
  },
  async run({ crawl: named, where, ...query }, { service, crawls }) {
    const crawl = await crawls.choose(named);
    const filters = where.map((typed) => readFilter(typed, 'where'));
    const columns = [...query.columns, ...filters.map(({ column }) => column), ...(query.sort ? [query.sort] : [])];
    const { rows, total } = await service.listPages({ ...query, crawl, filters, columns });
    const pages = rows.map(({ fetchedAt, changedAt, ...row }) => ({
      ...row,
      ...(fetchedAt !== undefined && { fetchedAt: isoTime(fetchedAt) }),
      ...(changedAt !== undefined && { changedAt: isoTime(changedAt) }),
    }));
    return { crawl, total, pages };
  },
});

const explainUrl = defineTool({
  name: 'explain_url',
  description: 'What happened to a URL and why, such as why it was not fetched, and which pages link to it.',
  input: { url: z.string(), crawl: anyCrawlField },
  async run({ url, crawl: named }, { service, crawls }) {
    const crawl = await crawls.holding(url, named);
    const { why, path, linksIn, linksInTotal, copies } = await service.inspect({ crawl, url });
    const { seen, state, status, reason, evidence, title } = why;
    return {
      ...{ crawl, url: why.url, seen, state, status, title, fetchedAt: isoTime(why.fetchedAt) },
      reason: reason && describeReason(reason, evidence, 'cli'),
      ...{ pathFromRoot: path, copies, linksInTotal, linksIn: linksIn.map(({ url, text }) => ({ url, text })) },
    };
  },
});

export const readingTools: Tool[] = [search, readPage, listPages, explainUrl];
