import type { ExportOptions } from '../../shared/exports.ts';
import { describeCoverage, describeFinding } from '../../shared/text/report.ts';
import { findingsOf } from '../report/findings.ts';
import { coverageOf } from '../report/report.ts';
import type { ReportSource } from '../report/source.ts';
import { formatRows } from './formats.ts';

const COLUMNS = ['kind', 'url', 'status', 'reason', 'detail', 'related', 'text', 'relatedTotal'];
/** Of one finding. Further ones are only counted. */
const MAX_RELATED_URLS = 1000;

/** A row for each finding and related URL, so that a spreadsheet can filter by either. The coverage comes first. */
export async function* findingsTable(
  source: ReportSource,
  { format, language }: ExportOptions,
): AsyncGenerator<string> {
  const coverage = describeCoverage(await coverageOf(source), language);
  yield formatRows(format, COLUMNS, [{ kind: 'coverage', detail: coverage }], true);
  for await (const findings of findingsOf(source)) {
    for (const { summary, loadRelated } of findings) {
      const finding = { ...summary, ...(await loadRelated(MAX_RELATED_URLS)) };
      const row = { ...finding, detail: describeFinding(finding, language), related: null };
      const rows = finding.related.map(({ url, text }) => ({ ...row, related: url, text }));
      yield formatRows(format, COLUMNS, rows.length > 0 ? rows : [row], false);
    }
  }
}
