import {
  FindingKind,
  findingName,
  severities,
  type Coverage,
  type Finding,
  type FindingStanding,
  type Report,
} from '../../../shared/report.ts';
import { countWaitingRevisits } from '../../model/totals.ts';
import { lazyFinding, relatedOf, type LazyFinding } from '../lazy-finding.ts';
import { batchesOf, type ReportSource } from '../source.ts';

/** How many findings a section lists, and how many related URLs a finding. */
export interface ReportLimits {
  /** Lists only this section. The others are counted. */
  kind?: FindingKind;
  /** The open findings include the new ones. */
  show?: FindingStanding;
  /** Counts and lists only the findings at this address. */
  url?: string;
  offset?: number;
  limit: number;
  relatedLimit: number;
}

export interface Findings {
  comparedWith: number | null;
  /** Mended and dismissed ones too. The kinds may come mixed. */
  all: { finding: LazyFinding; standing: FindingStanding }[];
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

export async function findingsOf(source: ReportSource): Promise<Findings> {
  const { findings, added, mended, comparedWith } = await (await import('./audit.ts')).auditOf(source);
  const changes: LazyFinding[] = [];
  for await (const urls of batchesOf(source, 'changed'))
    for (const url of urls) changes.push(lazyFinding('changes', url, { change: url.change }));
  const dismissed = new Set(source.policy.config.dismissed.map(findingName));
  const isDismissed = (finding: LazyFinding): boolean =>
    dismissed.size > 0 && (dismissed.has(finding.kind) || dismissed.has(findingName(finding)));
  const standingOf = (finding: LazyFinding): FindingStanding =>
    isDismissed(finding) ? 'dismissed' : added.has(finding) ? 'new' : 'open';
  const all = [...findings, ...changes].map((finding) => ({ finding, standing: standingOf(finding) }));
  for (const finding of mended) if (!isDismissed(finding)) all.push({ finding, standing: 'mended' });
  return { comparedWith, all };
}

export async function inFull({ finding, standing }: Findings['all'][number], relatedLimit: number): Promise<Finding> {
  const { kind, url, status, reason, facts, subject } = finding;
  return {
    kind,
    url,
    status,
    reason,
    facts,
    ...(await relatedOf(finding, relatedLimit)),
    standing,
    ...(subject && { subject }),
  };
}

export async function buildReport(
  source: ReportSource,
  { kind: only, show = 'open', url, offset = 0, limit, relatedLimit }: ReportLimits,
): Promise<Report> {
  const coverage = await coverageOf(source);
  const { all, comparedWith } = await findingsOf(source);
  // The window shows addresses decoded, and so people type them.
  const spellings = url === undefined ? null : [url, URL.parse(url)?.href];
  const sections: Report['sections'] = [];
  for (const kind of FindingKind.options) {
    const ofKind = all.filter(({ finding }) => finding.kind === kind && (spellings?.includes(finding.url) ?? true));
    const inView = (view: FindingStanding): Findings['all'] =>
      ofKind.filter(({ standing }) => standing === view || (view === 'open' && standing === 'new'));
    const findings: Finding[] = [];
    if (kind === (only ?? kind))
      for (const one of inView(show).slice(offset, offset + limit)) findings.push(await inFull(one, relatedLimit));
    sections.push({
      kind,
      total: inView('open').length,
      findings,
      severity: severities[kind],
      new: inView('new').length,
      mended: inView('mended').length,
      dismissed: inView('dismissed').length,
    });
  }
  const { dismissed } = source.policy.config;
  return { coverage, sections, comparedWith, dismissedKinds: dismissed.flatMap(({ kind, url }) => (url ? [] : kind)) };
}
