// What a held cluster is reported as. The kind is a best guess, and does not affect what is held.
import type { Facts } from '../../../../../shared/codes/phrases.ts';
import type { TrapKind } from '../../../../../shared/codes/traps.ts';
import { MIN_FILTER_CHOICES } from '../../features/links.ts';
import { tokensBeyond } from '../../features/tokens.ts';
import { kindOfCluster, type Cluster } from '../../model/clusters.ts';
import type { DetectionRecord } from '../../model/detections.ts';
import type { HostModel } from '../../model/host.ts';
import type { Link } from '../../model/link.ts';
import type { FetchedPage } from '../../model/page.ts';

/** The kind of trap that a redundant page votes for. */
export function kindOfPage(page: FetchedPage, { pageViews }: HostModel): TrapKind {
  const { url, view, content, pattern, recombined, step, verdict } = page;
  const links = page.newLinks.length;
  const offersFilters = recombined && url.repeats === 'query' && links >= MIN_FILTER_CHOICES;
  if (verdict.cycle && !offersFilters) return verdict.cycle;
  if (page.dated || content?.fingerprints.dated) return 'calendar';
  const isRevision = view?.pair || (view?.indirect && view.added.every(({ kind }) => kind === 'number'));
  if (isRevision && links < MIN_FILTER_CHOICES && content?.repeated) return 'views';
  if (pageViews.isFamiliar(view) && (!recombined || content?.repeated || view?.pair)) return 'views';
  if (recombined && !(step && links === 1)) return 'facets';
  if (!step) return 'barren';
  const counts = url.tokens.some(({ kind }) => kind === 'number');
  const hadRealPages = pattern?.ledToNovel || ((pattern?.novel ?? 0) > 1 && !content?.masked);
  return content?.copyOf && !(counts && hadRealPages) ? 'near-copies' : 'endless-pager';
}

export const evidenceOf = ({ redundantRun, cycleRun, sampled }: Cluster): Facts => ({
  barren: Math.max(redundantRun, cycleRun),
  sampled,
});

export function openDetection(cluster: Cluster, { detections }: HostModel): DetectionRecord {
  const record = detections.open(cluster.detection, 'barren', cluster.entry, { fetched: cluster.fetched });
  const kind = kindOfCluster(cluster);
  // What the `views` detector has reported says more than a count of fetches.
  if (record.kind === 'views' && kind !== 'facets') return record;
  return Object.assign(record, { kind: kind === 'views' ? 'barren' : kind, evidence: evidenceOf(cluster) });
}

export function reportCluster(cluster: Cluster, host: HostModel, changed = false): void {
  const record = openDetection(cluster, host);
  if (record.examples.length > 0) host.detections.report(record, 'held', changed);
}

/** A rule such as `page={n>40}`, which spares the pages of a pager that were real. */
export function rulePastTheEnd({ url, parent, pattern, step }: Link): string | undefined {
  const counter = step && parent && tokensBeyond(url, parent.url).findLast(({ kind }) => kind === 'number');
  if (!counter || !pattern) return undefined;
  const named = Math.max(...['?', '&'].map((mark) => url.pattern.indexOf(`${mark}${counter.slot}=`)));
  const at = counter.inPath ? url.pattern.lastIndexOf('{n}') : url.pattern.indexOf('{n}', named);
  return at < 0 ? undefined : url.pattern.slice(0, at) + url.pattern.slice(at).replace('{n}', `{n>${pattern.highest}}`);
}
