import { changesFeed } from './changes-feed.ts';
import { Hono, type Context } from 'hono';
import { html } from 'hono/html';
import { createHash } from 'node:crypto';
import type { Service } from '../../shared/commands.ts';
import { CrawldeckError, describeProblem, isUsageProblem, toProblem, type Problem } from '../../shared/problem.ts';
import { SearchRequest } from '../../shared/search.ts';
import { validationFacts } from '../../shared/validation.ts';
import { coverageOf, type Coverage } from './coverage.ts';
import { languageOf } from './language.ts';
import { PAGE_STYLE, searchPage } from './search-page.ts';

const PAGE_HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    `style-src 'sha256-${createHash('sha256').update(PAGE_STYLE).digest('base64')}'`,
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; '),
  vary: 'Accept-Language',
};

type Fields = Record<string, unknown>;

const textIn = (field: unknown): string | undefined => (typeof field === 'string' && field !== '' ? field : undefined);
const numberIn = (field: unknown): number | undefined => (textIn(field) ? Number(field) : undefined);

function readRequest(fields: Fields): SearchRequest {
  const parsed = SearchRequest.safeParse({
    query: textIn(fields.q) ?? '',
    limit: numberIn(fields.limit),
    offset: numberIn(fields.offset),
    host: textIn(fields.host),
    language: textIn(fields.language),
  });
  if (parsed.success) return parsed.data;
  throw new CrawldeckError('bad-input', validationFacts(parsed.error));
}

function statusOf(problem: Problem): 400 | 404 | 500 {
  if (problem.code === 'no-crawl' || problem.code === 'no-such-crawl') return 404;
  return isUsageProblem(problem) ? 400 : 500;
}

async function openSearchDescription(origin: string): Promise<string> {
  // prettier-ignore
  return String(await html`<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>Crawldeck</ShortName>
  <Description>The pages that Crawldeck has crawled</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Url type="text/html" method="get" template="${origin}/search?q={searchTerms}"/>
  <Url type="application/json" method="get" template="${origin}/api/search?q={searchTerms}"/>
</OpenSearchDescription>
`);
}

/** The routes that need no token, over one crawl, the latest crawl or, with none named, the whole library. */
export function searchRoutes(service: Service, crawl: string | undefined, followsLatest = false): Hono {
  const cover = async (fields: Fields): Promise<Coverage> =>
    coverageOf(await service.listCrawls({}), { crawl, followsLatest }, textIn(fields.crawl));

  async function showPage(context: Context, fields: Fields): Promise<Response> {
    const language = languageOf(context);
    try {
      const request = readRequest(fields);
      const coverage = await cover(fields);
      const answer = request.query.trim() ? await service.search({ ...request, crawl: coverage.crawl }) : undefined;
      return await context.html(searchPage(request, answer, language, coverage), 200, PAGE_HEADERS);
    } catch (error) {
      const problem = toProblem(error);
      const page = searchPage(readRequest({ q: fields.q }), describeProblem(problem, language), language);
      return context.html(page, statusOf(problem), PAGE_HEADERS);
    }
  }

  return new Hono()
    .get('/search', (context) => showPage(context, context.req.query()))
    .post('/search', async (context) => {
      const form = await context.req.parseBody().catch(() => ({}));
      return showPage(context, { ...context.req.query(), ...form });
    })
    .get('/api/search', async (context) => {
      try {
        const fields = context.req.query();
        const request = readRequest(fields);
        // Listing opens every crawl of the library, and JSON names none.
        const searched = followsLatest || fields.crawl ? (await cover(fields)).crawl : crawl;
        return context.json(await service.search({ ...request, crawl: searched }));
      } catch (error) {
        const problem = toProblem(error);
        return context.json({ problem }, statusOf(problem));
      }
    })
    .get('/changes.atom', async (context) => {
      try {
        const crawls = await service.listCrawls({});
        const covered = coverageOf(crawls, { crawl, followsLatest }, textIn(context.req.query('crawl')));
        const shown = covered.crawl === undefined ? covered.choices : crawls.filter(({ id }) => id === covered.crawl);
        const feed = await changesFeed(service, shown, context.req.url, languageOf(context));
        return context.body(feed, 200, { ...PAGE_HEADERS, 'content-type': 'application/atom+xml; charset=utf-8' });
      } catch (error) {
        const problem = toProblem(error);
        return context.json({ problem }, statusOf(problem));
      }
    })
    .get('/opensearch.xml', async (context) => {
      const description = await openSearchDescription(new URL(context.req.url).origin);
      return context.body(description, 200, { 'content-type': 'application/opensearchdescription+xml; charset=utf-8' });
    });
}
