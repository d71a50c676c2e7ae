// The tools that tell of whole crawls.
import { z } from 'zod';
import { NewsKind } from '../../shared/changes.ts';
import { readPeriod } from '../../shared/page-filters.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { FindingKind } from '../../shared/report.ts';
import { describeCoverage, describeFinding } from '../../shared/text/report.ts';
import { crawlField, defineTool, isoTime, limitField, offsetField, type Tool } from './tool.ts';

/** Of what a change added or removed. For a new page that is all its text, which read_page gives. */
const MAX_CHANGE_CHARS = 2000;
const MAX_RELATED_URLS = 5;

function readTime(text: string): number {
  const at = readPeriod(text)?.[0] ?? (/^\d{4}-\d\d-\d\dT/.test(text) ? Date.parse(text) : NaN);
  if (!Number.isNaN(at)) return at;
  throw new CrawldeckError('bad-input', {
    field: 'since',
    detail: 'give a date such as 2026-03-01, or a time in ISO 8601',
  });
}

function shortened(lines: string[]): string {
  const text = lines.join('\n');
  return text.length > MAX_CHANGE_CHARS ? `${text.slice(0, MAX_CHANGE_CHARS).replace(/\p{Cs}$/u, '')}… (cut)` : text;
}

const listCrawls = defineTool({
  name: 'list_crawls',
  description: 'The crawls that can be used, latest first, each with its start URLs, its phase and its URLs by state.',
  input: {},
  run: async (_, { crawls }) => ({
    crawls: (await crawls.all()).map(({ id, name, roots, createdAt, status, problem }) => ({
      ...{ id, name, roots, createdAt: isoTime(createdAt) },
      ...(status ? { phase: status.phase, urls: status.counts } : { problem: problem?.message }),
    })),
  }),
});

const listChanges = defineTool({
  name: 'list_changes',
  description: 'The pages that recrawls found new, changed or gone, with the text that was added and removed.',
  input: {
    crawl: crawlField,
    since: z.string().optional().describe('A date such as 2026-03-01. Default: only the latest recrawl.'),
    change: NewsKind.optional(),
    containing: z.string().optional().describe('Any part of the title, address or text.'),
    limit: limitField(20, 200),
    offset: offsetField,
  },
  async run({ crawl: named, since, ...filter }, { service, crawls }) {
    const crawl = await crawls.choose(named);
    const period = since === undefined ? {} : { since: readTime(since.trim()) };
    const { changes, total } = await service.listChanges({ ...filter, ...period, crawl });
    return {
      ...{ crawl, recrawls: (await service.listVisits({ crawl })).length, total },
      changes: changes.map(({ url, change, title, at, added, removed, fields, alsoOnTotal }) => ({
        ...{ url, change, title, at: isoTime(at), added: shortened(added), removed: shortened(removed) },
        ...(fields.length > 0 && { fields }),
        ...(alsoOnTotal > 0 && { sameEditOnOtherPages: alsoOnTotal }),
      })),
    };
  },
});

const listFindings = defineTool({
  name: 'list_findings',
  description:
    "The audit of a crawled site: broken links, redirect chains, missing titles and more, with each kind's total.",
  input: {
    crawl: crawlField,
    kind: FindingKind.optional().describe('Default: the first findings of every kind that has any.'),
    limit: limitField(10, 500).describe('For each kind.'),
    offset: offsetField,
  },
  async run({ crawl: named, ...request }, { service, crawls }) {
    const crawl = await crawls.choose(named);
    const { coverage, sections } = await service.report({ ...request, crawl, relatedLimit: MAX_RELATED_URLS });
    const shown = sections.filter(({ kind, total }) => (request.kind ? kind === request.kind : total > 0));
    return {
      crawl,
      coverage: describeCoverage(coverage, 'en'),
      kinds: shown.map(({ findings, ...section }) => ({
        ...section,
        findings: findings.map((finding) => {
          const { url, status, related, relatedTotal } = finding;
          return { url, status, finding: describeFinding(finding, 'en'), related, relatedTotal };
        }),
      })),
    };
  },
});

export const crawlTools: Tool[] = [listCrawls, listChanges, listFindings];
