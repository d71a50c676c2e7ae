import { FindingKind, type Coverage, type Report } from '../../shared/report.ts';
import { findingsOf } from './findings.ts';
import type { ReportSource } from './source.ts';

/** How many findings a section lists, and how many related URLs a finding. */
export interface ReportLimits {
  /** The other sections are only counted. */
  kind?: FindingKind;
  offset?: number;
  limit: number;
  relatedLimit: number;
}

export async function coverageOf({ views, policy: { settings } }: ReportSource): Promise<Coverage> {
  return {
    counts: await views.counts(),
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
    for (const { finding, relate } of findings) {
      const section = sections.find(({ kind }) => kind === finding.kind);
      const place = section ? section.total++ - offset : -1;
      if (section && place >= 0 && place < limit && section.kind === (only ?? section.kind))
        section.findings.push({ ...finding, ...(await relate(relatedLimit)) });
    }
  }
  return { coverage, sections };
}
