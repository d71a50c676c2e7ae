// The release showed a page that waited for its revisit as `queued`, and left it out of the page exports, the sitemap
// and the report. This states what the `stopped` crawl answers instead: for those pages, what it did when `finished`.
import type { HostRow, PatternRow, Status } from '../../shared/progress.ts';
import type { Report } from '../../shared/report.ts';
import { noCounts, type UrlRow } from '../../shared/urls.ts';
import { recordedAnswers } from './fixtures.ts';

interface Answers {
  status: Status;
  urls: UrlRow[];
  pages: { url: string }[];
  sitemap: string;
  report: Report;
  history: { depths: { depth: number }[] };
  hosts: { rows: HostRow[] };
  patterns: PatternRow[];
  inspected: unknown;
}

export function correctedStoppedAnswers(store: string): Answers {
  const [stopped, finished] = (['stopped', 'finished'] as const).map(
    (stage) => recordedAnswers(stage, store) as unknown as Answers,
  ) as [Answers, Answers];
  const queued = new Set(stopped.urls.filter(({ state }) => state === 'queued').map(({ url }) => url));
  const captured = finished.urls.filter(({ url, state }) => queued.has(url) && state !== 'failed');
  const waiting = new Map(captured.map((row) => [row.url, row]));

  /** Gives every row and link that names a waiting page the verdict on its capture. */
  const withCaptures = <Value>(value: Value): Value =>
    JSON.parse(JSON.stringify(value), (_, row) => {
      const { state, reason, evidence } = (row?.state === 'queued' && waiting.get(row.url)) || {};
      return state ? { ...row, state, ...('reason' in row && { reason, evidence }) } : row;
    });
  const urls = withCaptures(stopped.urls);

  function totals(isAmong: (row: UrlRow) => boolean = () => true) {
    const counts = noCounts();
    for (const { state } of urls.filter(isAmong)) counts[state]++;
    return { counts, revisits: captured.filter(isAmong).length };
  }

  // The stopped recrawl has found no change yet, and the release kept nothing of the two failures that it queued.
  const sections = finished.report.sections.map((section, i) =>
    section.kind === 'changes' || section.kind === 'broken-links' ? stopped.report.sections[i]! : section,
  );
  const { history, hosts, patterns, report, status } = stopped;
  return {
    ...stopped,
    urls,
    status: { ...status, ...totals() },
    pages: finished.pages.map((page) => stopped.pages.find(({ url }) => url === page.url) ?? page),
    sitemap: finished.sitemap,
    report: { coverage: { ...report.coverage, ...totals() }, sections },
    history: {
      ...history,
      depths: history.depths.map(({ depth }) => ({ depth, counts: totals((row) => row.depth === depth).counts })),
    },
    hosts: {
      ...hosts,
      rows: hosts.rows.map((row) => ({ ...row, ...totals(({ url }) => new URL(url).host === row.host) })),
    },
    patterns: patterns.map((row) => ({ ...row, ...totals(({ pattern }) => pattern === row.pattern) })),
    inspected: withCaptures(stopped.inspected),
  };
}
