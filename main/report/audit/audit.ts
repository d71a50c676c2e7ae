import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { findingName } from '../../../shared/report.ts';
import { certificates } from '../checks/certificates.ts';
import { canonicals, sitemapEntries, translations } from '../checks/indexing.ts';
import { linkFaults } from '../checks/link-faults.ts';
import { deadFragments, imagesWithoutAlt, insecureResources, mistypedLinks } from '../checks/markup.ts';
import { copies, descriptionsAndHeadings, hardToFind, slowOrLarge, titles } from '../checks/pages.ts';
import { redirects } from '../checks/redirects.ts';
import type { LazyFinding } from '../lazy-finding.ts';
import { FactsCache } from '../site/facts-cache.ts';
import { earlierSnapshot } from '../site/earlier.ts';
import { analyse, type Site } from '../site/site.ts';
import { currentSnapshot, type Snapshot } from '../site/snapshot.ts';
import type { ReportSource } from '../source.ts';
import type { ReportViews } from '../storage.ts';

/** A new kind of finding is a check in this list, and its sentences in shared/text/finding-kinds.ts. */
const CHECKS: ((site: Site) => Iterable<LazyFinding> | Promise<LazyFinding[]>)[] = [
  linkFaults,
  redirects,
  mistypedLinks,
  deadFragments,
  insecureResources,
  imagesWithoutAlt,
  copies,
  slowOrLarge,
  titles,
  descriptionsAndHeadings,
  hardToFind,
  canonicals,
  translations,
  sitemapEntries,
  certificates,
];

export interface Audit {
  findings: LazyFinding[];
  /** When the latest recrawl began. Null before the first. */
  comparedWith: number | null;
  /** Those of the findings that were not there then. */
  added: Set<LazyFinding>;
  mended: LazyFinding[];
}

/** By what makes a finding the same from one visit to the next. */
async function findingsIn(snapshot: Snapshot): Promise<Map<string, LazyFinding>> {
  const site = await analyse(snapshot);
  const findings = new Map<string, LazyFinding>();
  for (const check of CHECKS) {
    await setImmediate();
    for (const finding of await check(site)) {
      const name = findingName(finding);
      if (!findings.has(name)) findings.set(name, finding);
    }
  }
  return findings;
}

async function runAudit(source: ReportSource, cache: FactsCache): Promise<Audit> {
  const recrawl = await source.views.audit.latestRecrawl();
  const snapshot = await currentSnapshot(source, cache);
  const now = await findingsIn(snapshot);
  const before = recrawl ? await findingsIn(await earlierSnapshot(source, snapshot, recrawl, cache)) : now;
  await cache.settle(source);
  const onlyIn = (one: typeof now, other: typeof now): LazyFinding[] =>
    [...one].flatMap(([name, finding]) => (other.has(name) ? [] : finding));
  return {
    findings: [...now.values()],
    comparedWith: recrawl?.at ?? null,
    added: new Set(onlyIn(now, before)),
    // The store can say only which pages hold a link today.
    mended: onlyIn(before, now).map((one) => (Array.isArray(one.related) ? one : { ...one, related: [] })),
  };
}

/** Paging, dismissing and exporting all ask again for the same audit. */
const latest = new LRUCache<ReportViews, { stamp: string; audit: Promise<Audit>; cache: FactsCache }>({
  max: 2,
  ttl: 600_000,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

export async function auditOf(source: ReportSource): Promise<Audit> {
  const { views, policy } = source;
  const stamp = JSON.stringify([await views.audit.stamp(), await views.totals(), policy.digests]);
  const known = latest.get(views);
  if (known?.stamp === stamp) return known.audit;
  const cache = known?.cache ?? new FactsCache();
  // One at a time, so that no page is read twice.
  const audit = Promise.allSettled([known?.audit]).then(() => runAudit(source, cache));
  const entry = { stamp, audit, cache };
  // Its time to live begins when it ends, since a million pages take longer than that to audit.
  latest.set(views, entry, { ttl: 0 });
  audit.then(
    () => latest.peek(views) === entry && latest.set(views, entry),
    () => latest.delete(views),
  );
  return audit;
}
