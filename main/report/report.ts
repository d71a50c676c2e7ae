import { FindingKind, type Coverage, type Report } from '../../shared/report.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import type { StoreViews } from '../store/store.ts';
import { findingsOf } from './findings.ts';

export interface ReportSource {
  views: StoreViews;
  policy: Policy;
}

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
  for await (const finding of findingsOf(source.views, source.policy)) {
    const section = sections.find(({ kind }) => kind === finding.kind);
    const place = section ? section.total++ - offset : -1;
    if (section && place >= 0 && place < limit && section.kind === (only ?? section.kind))
      section.findings.push({ ...finding, related: finding.related.slice(0, relatedLimit) });
  }
  return { coverage, sections };
}

/** By policy, of which each crawl has one for as long as its rules stand. */
const latest = new WeakMap<Policy, { stamp: string; report: Promise<Report> }>();

/** The report, made anew only when the crawl has moved. */
export async function currentReport(source: ReportSource, limits: ReportLimits): Promise<Report> {
  const { views, policy } = source;
  const stamp = JSON.stringify([limits, await views.counts(), await views.notes()]);
  const known = latest.get(policy);
  if (known?.stamp === stamp) return known.report;
  const report = buildReport(source, limits);
  latest.set(policy, { stamp, report });
  report.catch(() => latest.delete(policy));
  return report;
}
