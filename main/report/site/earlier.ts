// The site as it was when the latest recrawl began. Nothing is saved for this: the log has every verdict, and the
// stored versions have the links.
import type { Policy } from '../../crawl/admission/policy.ts';
import { CAPTURED_STATES, GONE_REASONS } from '../../model/records.ts';
import { parseBody } from '../../page/formats/parse-body.ts';
import { toAddress } from '../../url/canonical.ts';
import { decompress } from '../../util/compression.ts';
import { inSlices, Pacer } from '../pacer.ts';
import type { FactsCache } from './facts-cache.ts';
import type { ReportSource } from '../source.ts';
import type { AuditViews, StoredVerdict } from '../storage.ts';
import { evidenceIn, failureWith, toVersion, type SiteUrl } from './site-url.ts';
import { byKeyOf, type Snapshot } from './snapshot.ts';

const LOG_IDS_PER_READ = 5000;
const URLS_PER_READ = 1000;
/** These take the place of a capture. After any other failure, such as a timeout, the capture stays in use. */
const ENDS_CAPTURE: unknown[] = [...GONE_REASONS, 'redirect-loop', 'bad-redirect', 'robots-disallowed'];

type Recrawl = NonNullable<Awaited<ReturnType<AuditViews['latestRecrawl']>>>;

/** A URL's last verdict, and the one on the capture that it has in use. */
interface Verdicts {
  last: StoredVerdict;
  capture: StoredVerdict | undefined;
}

const isCaptured = ({ state }: Pick<StoredVerdict, 'state'>): boolean =>
  (CAPTURED_STATES as readonly string[]).includes(state);

/** Of each URL that has been decided since the recrawl began. Null for one that had no verdict then. */
async function verdictsBefore(views: AuditViews, recrawl: Recrawl): Promise<Map<number, Verdicts | null>> {
  const verdicts = new Map<number, Verdicts | null>();
  const pacer = new Pacer();
  async function* between(after: number, last: number): AsyncGenerator<Awaited<ReturnType<AuditViews['decisions']>>> {
    for (; after < last; after += LOG_IDS_PER_READ) {
      yield await views.decisions(after, Math.min(last, after + LOG_IDS_PER_READ));
      await pacer.pause();
    }
  }
  for await (const rows of between(recrawl.logId, recrawl.lastLogId))
    for (const row of rows) verdicts.set(row.urlId, null);
  for await (const rows of between(0, recrawl.logId))
    for (const last of rows) {
      if (!verdicts.has(last.urlId)) continue;
      const before = verdicts.get(last.urlId)?.capture;
      const kept = ENDS_CAPTURE.includes(last.reason) || before?.reason === 'checked' ? undefined : before;
      verdicts.set(last.urlId, { last, capture: isCaptured(last) ? last : kept });
    }
  return verdicts;
}

function withVerdicts(url: SiteUrl, { last, capture }: Verdicts, { byKey }: Snapshot): SiteUrl {
  const now = url.failure ?? url;
  if (!isCaptured(last) && last.state === now.state && last.reason === now.reason) return url;
  const { state, reason, evidence: json } = capture ?? last;
  const evidence = evidenceIn(json);
  const idOf = (href: unknown): number | null => byKey.get(toAddress(String(href))?.key ?? '')?.id ?? null;
  const status = reason === 'not-found' ? 404 : reason === 'gone' ? 410 : failureWith(reason, json).status;
  return {
    ...url,
    ...{ state, reason, evidence, status: capture ? url.status : status },
    copyOf: state === 'duplicate' ? (idOf(evidence.of) ?? url.copyOf) : null,
    target: state === 'redirected' ? idOf(evidence.to) : url.target,
    failure: capture && last.state === 'failed' ? failureWith(last.reason, last.evidence) : null,
  };
}

/** Gives a page the title, canonical and target of its earlier version, and returns the keys that it linked to. */
async function readAgain(url: SiteUrl, { views, byKey }: Snapshot, policy: Policy): Promise<string[] | null> {
  const [stored] = await views.audit.bodies([url.version?.fetchId ?? 0]);
  if (!stored) return null;
  const parsed = await parseBody({
    url: url.url,
    headers: stored.isDom ? [['content-type', 'text/html; charset=utf-8']] : stored.headers,
    body: decompress(stored.packed),
    agent: policy.agent,
    ignoreDirectives: true,
    contentSelector: null,
    sitemap: url.role === 'sitemap',
    assets: policy.settings.assets !== 'off',
  }).catch(() => null);
  if (!parsed || parsed.kind === 'not-text') return null;
  if (parsed.kind !== 'page') return (parsed.kind === 'sitemap' ? parsed.links : parsed.assets).map(({ key }) => key);
  const { title, canonical, refresh, links, feeds = [] } = parsed.page;
  url.title = title;
  url.canonical = canonical && canonical.key !== url.key ? canonical.key : null;
  url.target = byKey.get(refresh?.key ?? '')?.id ?? null;
  return [...links, ...feeds, ...(parsed.assets ?? [])].map(({ key }) => key);
}

export async function earlierSnapshot(
  source: ReportSource,
  now: Snapshot,
  recrawl: Recrawl,
  cache: FactsCache,
): Promise<Snapshot> {
  const { audit } = source.views;
  const verdicts = await verdictsBefore(audit, recrawl);
  const urls = new Map<number, SiteUrl>();
  for (const url of now.urls.values()) {
    const before = verdicts.get(url.id);
    if (before !== null) urls.set(url.id, before ? withVerdicts(url, before, now) : url);
  }

  const pacer = new Pacer();
  const captured = [...urls.values()].filter((url) => isCaptured(url) && url !== now.urls.get(url.id));
  // One that has failed since keeps its version, but has the status of the failure.
  const isReplaced = ({ id, version }: SiteUrl): boolean =>
    !version || version.at >= recrawl.at || now.urls.get(id)?.state === 'failed';
  const replaced = captured.filter(isReplaced).map(({ id }) => id);
  for (const ids of inSlices(replaced, URLS_PER_READ)) {
    for (const stored of await audit.versionsBefore(ids, recrawl.at)) {
      const url = urls.get(stored.urlId);
      if (url) Object.assign(url, { version: toVersion(url.url, stored), status: stored.status, fetchedAt: stored.at });
    }
    await pacer.pause();
  }
  await cache.fill(source, captured);

  // The store has only the links of today's versions.
  const links = new Map<number, number[]>();
  for (const url of captured) {
    const today = now.urls.get(url.id);
    const isSame = url.facts
      ? url.facts.addressDigest === today?.facts?.addressDigest
      : url.version?.body === today?.version?.body;
    const hasLinks = url.facts !== null || url.reason === 'sitemap' || url.reason === 'stylesheet';
    const keys = hasLinks && !isSame ? await readAgain(url, now, source.policy) : null;
    if (keys) links.set(url.id, [...keys.flatMap((key) => now.byKey.get(key)?.id ?? [])]);
    await pacer.pause();
  }
  return {
    ...now,
    urls,
    byKey: byKeyOf(urls),
    certificates: now.certificates.filter(({ seenAt }) => seenAt < recrawl.at),
    linkTargets: async (ids) => [
      ...(await now.linkTargets(ids.filter((id) => !links.has(id)))),
      ...ids.flatMap((id) => links.get(id) ?? []),
    ],
  };
}
