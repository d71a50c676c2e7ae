import { FindingKind, type Coverage, type Report } from '../../shared/report.ts';
import { countWaitingRevisits } from '../model/totals.ts';
import { findingsOf } from './findings.ts';
import type { ReportSource } from './source.ts';

/** How many findings a section lists, and how many related URLs a finding. */
export interface ReportLimits {
  /** Lists only this section. The others are counted. */
  kind?: FindingKind;
  offset?: number;
  limit: number;
  relatedLimit: number;
}

export async function coverageOf({ views, policy: { settings } }: ReportSource): Promise<Coverage> {
  const totals = await views.totals();
  return {
    counts: totals.counts,
    revisits: countWaitingRevisits(totals),
    assetsChecked: settings.assets !== 'off',
    outgoingChecked: settings.checkLinks || settings.scope === 'any',
  };
}

export async function buildReport(
  source: ReportSource,
  { kind: only, offset = 0, limit, relatedLimit }: ReportLimits,
): Promise<Report> {
  const sections: Report['sections'] = FindingKind.options.map((kind) => ({ kind, total: 0, findings: [] }));
  const coverage = await coverageOf(source);
  for await (const findings of findingsOf(source)) {
    for (const { summary, loadRelated } of findings) {
      const section = sections.find(({ kind }) => kind === summary.kind);
      const index = section ? section.total++ - offset : -1;
      if (section && index >= 0 && index < limit && section.kind === (only ?? section.kind))
        section.findings.push({ ...summary, ...(await loadRelated(relatedLimit)) });
    }
  }
  return { coverage, sections };
}
