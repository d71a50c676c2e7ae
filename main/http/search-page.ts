import { html, raw } from 'hono/html';
import { say, type Facts, type Language } from '../../shared/codes/phrases.ts';
import type { SearchAnswer, SearchRequest, SearchResult } from '../../shared/search.ts';
import { describeRankFactor, describeSpamSignal, searchPageTexts } from '../../shared/text/search.ts';
import type { Coverage } from './coverage.ts';

/** `crawl` is the one that the reader chose, where there is a choice. */
type PageRequest = SearchRequest & { crawl?: string };
type Html = ReturnType<typeof html>;
type Say = (name: keyof typeof searchPageTexts, facts?: Facts) => string;

export const PAGE_STYLE = `
  :root { color-scheme: light dark; --link: #1a56c4; --faint: #595f69; --warning: #a12a12; --mark: #ffe98a }
  @media (prefers-color-scheme: dark) { :root { --link: #8ab4f8; --faint: #a4aab4; --warning: #ffa08c; --mark: #4a3d00 } }
  body { font: 15px/1.5 system-ui, sans-serif; max-width: 46rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere }
  h1 { font-size: 1.1rem }
  h2 { font-size: 1.1rem; font-weight: 500; margin: 0 }
  form { display: flex; gap: .5rem }
  input, select, button { font: inherit; padding: .45rem .7rem }
  input { flex: 1; min-width: 0 }
  select { max-width: 30% }
  a { color: var(--link) }
  mark { background: var(--mark); color: inherit }
  ol { list-style: none; padding: 0 }
  ol > li { margin: 1.3rem 0 }
  li p { margin: .15rem 0 }
  .faint, details { color: var(--faint); font-size: .87rem }
  .warning { color: var(--warning); font-size: .87rem }
  nav { display: flex; flex-wrap: wrap; gap: .2rem 1rem; margin: .4rem 0 }
  [aria-current] { font-weight: 600; color: inherit; text-decoration: none }`;

const MAX_FACET_LINKS = 8;

function addressOf({ query, offset, limit, host, language, crawl }: PageRequest): string {
  const fields = {
    q: query,
    crawl,
    host,
    language,
    offset: offset || undefined,
    limit: limit === 10 ? undefined : limit,
  };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return `/search?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]))}`;
}

function marked(text: string, marks: SearchResult['titleMarks']): Html {
  const pieces = marks.map(
    ([start, end], at) => html`${text.slice(marks[at - 1]?.[1] ?? 0, start)}<mark>${text.slice(start, end)}</mark>`,
  );
  return html`${pieces}${text.slice(marks.at(-1)?.[1] ?? 0)}`;
}

function resultItem(result: SearchResult, t: Say, language: Language, coverage?: Coverage): Html {
  const { url, copies, spam } = result;
  const notes = [
    url,
    coverage?.crawl === undefined && coverage?.choices.find(({ id }) => id === result.crawl)?.name,
    result.file?.name,
    result.date,
    result.gone && t('gone'),
    !result.matchesAll && t('partial'),
    copies.length > 0 && t('copies', { count: copies.length }),
  ];
  const signals = spam && !spam.overruled ? spam.signals : [];
  const reasons = result.explanation.map(
    ({ factor, facts, points }) => html`<li>${points.toFixed(2)}: ${describeRankFactor(factor, facts, language)}</li>`,
  );
  return html`<li>
    <h2 lang="${result.language ?? ''}"><a href="${url}">${marked(result.title, result.titleMarks)}</a></h2>
    <p class="faint">${notes.filter(Boolean).join(' · ')}</p>
    <p lang="${result.language ?? ''}">${marked(result.snippet, result.snippetMarks)}</p>
    ${signals.map(({ kind, facts }) => html`<p class="warning">${t('spam')} ${describeSpamSignal(kind, facts, language)}</p>`)}
    <details>
      <summary>${t('why')}</summary>
      <ul>
        ${reasons}
      </ul>
    </details>
  </li>`;
}

function facetLinks(request: PageRequest, field: 'host' | 'language', facet: SearchAnswer['hosts'], t: Say): Html | '' {
  const chosen = request[field];
  if (facet.length < 2 && !chosen) return '';
  const choice = (value: string | undefined, label: string): Html => {
    const address = addressOf({ ...request, offset: 0, [field]: value });
    return html`<a href="${address}" ${value === chosen ? raw('aria-current="true"') : ''}>${label}</a>`;
  };
  const offered = facet.filter(({ value }, at) => at < MAX_FACET_LINKS || value === chosen);
  return html`<nav class="faint" aria-label="${t(field)}">
    ${t(field)}: ${choice(undefined, t('all'))}
    ${offered.map(({ value, count }) => choice(value, `${value} (${count})`))}
  </nav>`;
}

function answerSection(
  request: PageRequest,
  answer: SearchAnswer,
  t: Say,
  language: Language,
  coverage?: Coverage,
): Html {
  const { offset, limit } = request;
  const { total, results, suggestion } = answer;
  const step = (rel: 'prev' | 'next', to: number): Html =>
    html`<a rel="${rel}" href="${addressOf({ ...request, offset: to })}">${t(rel)}</a>`;
  const corrected = suggestion && addressOf({ ...request, query: suggestion, offset: 0 });
  const range = { first: offset + 1, last: offset + results.length, total };
  return html`${corrected && html`<p>${t('suggestion')} <a href="${corrected}">${suggestion}</a></p>`}
    <p class="faint" role="status">${results.length > 0 ? t('range', range) : t(total > 0 ? 'noMore' : 'nothing')}</p>
    ${facetLinks(request, 'host', answer.hosts, t)} ${facetLinks(request, 'language', answer.languages, t)}
    <ol>
      ${results.map((result) => resultItem(result, t, language, coverage))}
    </ol>
    <nav aria-label="${t('paging')}">
      ${offset > 0 && step('prev', Math.max(0, Math.min(offset, total) - limit))}
      ${results.length > 0 && offset + limit < total && step('next', offset + limit)}
    </nav>`;
}

function crawlChooser({ crawl, choices }: Coverage, t: Say): Html | false {
  const options = choices.map(
    ({ id, name }) => html`<option value="${id}" ${id === crawl && 'selected'}>${name}</option>`,
  );
  return (
    choices.length > 1 &&
    html`<select name="crawl" aria-label="${t('where')}">
      <option value="">${t('allCrawls')}</option>
      ${options}
    </select>`
  );
}

/** `outcome` is the answer, a sentence on why there is none, or nothing before any query. */
export function searchPage(
  request: SearchRequest,
  outcome: SearchAnswer | string | undefined,
  language: Language,
  coverage?: Coverage,
): Html {
  const t: Say = (name, facts) => say(searchPageTexts[name], facts, language);
  const chosen = coverage?.choices.find(({ id }) => id === coverage.crawl)?.id;
  const covered = coverage && (coverage.crawl === undefined ? t('allCrawls') : coverage.name);
  const heading = covered ? `${t('title')}: ${covered}` : t('title');
  const main =
    typeof outcome === 'object'
      ? answerSection({ ...request, crawl: chosen }, outcome, t, language, coverage)
      : html`<p class="${outcome ? 'warning' : 'faint'}">${outcome ?? t('hint')}</p>`;
  // The Content-Security-Policy allows the style by its hash, so not a space may be added to it.
  const style = raw(`<style>${PAGE_STYLE}</style>`);
  return html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${request.query && `${request.query} – `}${t('title')}</title>
        <link rel="search" type="application/opensearchdescription+xml" title="Crawldeck" href="/opensearch.xml" />
        ${style}
      </head>
      <body>
        <main>
          <h1>${heading}</h1>
          <form action="/search" method="get" role="search">
            <input
              type="search"
              name="q"
              value="${request.query}"
              aria-label="${t('search')}"
              ${!outcome && 'autofocus'}
            />
            ${coverage && crawlChooser(coverage, t)}
            <button>${t('search')}</button>
          </form>
          ${main}
        </main>
      </body>
    </html>`;
}
