import type { ExportOptions } from '../../shared/exports.ts';
import { severities } from '../../shared/report.ts';
import { describeCoverage, describeFinding } from '../../shared/text/report.ts';
import { coverageOf, findingsOf, inFull } from '../report/audit/report.ts';
import type { ReportSource } from '../report/source.ts';
import { formatRows } from './formats.ts';

const COLUMNS = 'kind url status reason detail related text relatedTotal severity standing foundOn'.split(' ');
/** Of one finding. Further ones are only counted. */
const MAX_RELATED_URLS = 1000;
/** These share one cell. */
const MAX_FOUND_ON_URLS = 20;

/** A row for each finding and related URL, so that a spreadsheet can filter by either. The coverage comes first. */
export async function* findingsTable(
  source: ReportSource,
  { format, language }: ExportOptions,
): AsyncGenerator<string> {
  const coverage = describeCoverage(await coverageOf(source), language);
  yield formatRows(format, COLUMNS, [{ kind: 'coverage', detail: coverage }], true);
  for (const one of (await findingsOf(source)).all) {
    if (one.standing === 'dismissed') continue;
    const finding = await inFull(one, MAX_RELATED_URLS);
    const { kind, standing, foundOn = [] } = finding;
    const row = {
      ...finding,
      // A script that counts the rows of `broken-links` must not count those that were mended.
      kind: standing === 'mended' ? `mended-${kind}` : kind,
      detail: describeFinding(finding, language),
      related: null,
      severity: severities[kind],
      foundOn:
        foundOn
          .slice(0, MAX_FOUND_ON_URLS)
          .map(({ url }) => url)
          .join(' ') || null,
    };
    const rows = finding.related.map(({ url, text }) => ({ ...row, related: url, text }));
    yield formatRows(format, COLUMNS, rows.length > 0 ? rows : [row], false);
  }
}
