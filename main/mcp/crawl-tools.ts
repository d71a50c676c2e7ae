// The tools that tell of whole crawls.
import { z } from 'zod';
import { NewsKind } from '../../shared/changes.ts';
import { readPeriod } from '../../shared/page-filters.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { countOf, FindingKind, FindingStanding, sectionsOf, Severity, type Finding } from '../../shared/report.ts';
import { findingKinds } from '../../shared/text/finding-kinds.ts';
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

function findingForAssistant(finding: Finding): object {
  const { url, status, standing, related, relatedTotal, foundOn } = finding;
  return { url, status, standing, finding: describeFinding(finding, 'en'), related, relatedTotal, foundOn };
}

const listFindings = defineTool({
  name: 'list_findings',
  description:
    "The audit of a crawled site, errors first: broken links, missing titles and more, with each kind's total and advice.",
  input: {
    crawl: crawlField,
    severity: Severity.optional(),
    kind: FindingKind.optional().describe('Default: the first findings of every kind that has any.'),
    show: FindingStanding.default('open').describe('`new` and `mended` are since the latest recrawl began.'),
    url: z.string().optional().describe('Only the findings at this address.'),
    limit: limitField(5, 500).describe('For each kind.'),
    offset: offsetField,
  },
  async run({ crawl: named, severity, ...request }, { service, crawls }) {
    const crawl = await crawls.choose(named);
    const { coverage, sections } = await service.report({ ...request, crawl, relatedLimit: MAX_RELATED_URLS });
    const shown = (severity ? [severity] : Severity.options)
      .flatMap((each) => sectionsOf(sections, each))
      .filter((section) => (request.kind ? section.kind === request.kind : countOf(section, request.show) > 0));
    return {
      crawl,
      coverage: describeCoverage(coverage, 'en'),
      kinds: shown.map(({ findings, ...section }) => ({
        ...section,
        advice: findingKinds[section.kind].advice.en,
        findings: findings.map(findingForAssistant),
      })),
    };
  },
});

export const crawlTools: Tool[] = [listCrawls, listChanges, listFindings];
