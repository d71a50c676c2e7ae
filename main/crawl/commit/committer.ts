import { withSightings } from './sightings.ts';
import { withFoldedLinks } from '../admission/folding.ts';
import type { FurtherRevisits } from './further-revisits.ts';
import { setImmediate } from 'node:timers/promises';
import type { Detection } from '../../../shared/rules.ts';
import type { Batch, UrlUpdate } from '../../model/batch.ts';
import type { LogRecord } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf } from '../../url/canonical.ts';
import type { Clock } from '../../util/clock.ts';
import type { KnownRobots } from '../admission/admit.ts';
import type { FeedSampler } from '../admission/feeds.ts';
import type { Policy } from '../admission/policy.ts';
import { redirectTarget } from '../fetch/results.ts';
import { decideIndexing, type Exclusion } from '../index-verdict.ts';
import type { Lookups } from '../storage.ts';
import type { Detectors, Probe } from '../traps/model/boundary.ts';
import { confirmNearCopies } from './copies.ts';
import { dependsOnLink } from './discover.ts';
import { BatchDraft, type DecisionListener } from './draft.ts';
import { pageOf, type Outcome } from './outcome.ts';
import { recordVisit } from './record-visit.ts';
import { RedirectTraps } from './redirect-traps.ts';

export interface CommitterSetup {
  run: { readonly policy: Policy; readonly clock: Clock };
  lookups: Lookups;
  robots: KnownRobots;
  detectors: Detectors;
  feeds: FeedSampler;
  write(batch: Batch): Promise<void>;
  listener: DecisionListener & {
    detected(detection: Detection, isNew: boolean): void;
    probeWanted(probe: Probe): void;
  };
  /** Those of earlier runs. */
  detections: Detection[];
  recrawling: boolean;
  /** Null in the first crawl. */
  revisits: FurtherRevisits | null;
}

function linkedKeys({ url, result, parsed }: Outcome): string[] {
  const target = redirectTarget(url, result);
  if (target || !parsed) return target ? [target.key] : [];
  const { feeds = [], forward = [], canonical } = pageOf({ parsed }) ?? {};
  const linked: Address[] = parsed.links;
  return linked.concat(parsed.assets ?? [], feeds, forward, canonical ?? []).map(({ key }) => key);
}

function withFoldedTargets(policy: Policy, outcome: Outcome): Outcome {
  const { parsed } = outcome;
  return parsed ? { ...outcome, parsed: { ...parsed, links: withFoldedLinks(policy, parsed.links) } } : outcome;
}

/** Takes outcomes off the front until one may be a copy of another. Copies are found in the store, not in the batch. */
function takeUnrelated(outcomes: Outcome[]): Outcome[] {
  const seen = new Set<string>();
  const related = outcomes.findIndex((outcome) => {
    const page = pageOf(outcome);
    const identities = page ? [outcome.url.key, page.checksum, page.canonical?.key ?? outcome.url.key] : [];
    if (identities.some((identity) => seen.has(identity))) return true;
    for (const identity of identities) seen.add(identity);
    return false;
  });
  return outcomes.splice(0, related === -1 ? outcomes.length : related);
}

/** Turns ended requests into stored pages and new URLs, one batch at a time. What ends meanwhile is the next batch. */
export class Committer {
  private waiting: Outcome[] = [];
  private next: Promise<void> | null = null;
  private last: Promise<unknown> = Promise.resolve();
  private readonly detections: Map<string, Detection>;
  /** By origin: the end of the certificate that was stored last. */
  private readonly certificateEnds = new Map<string, number>();
  private readonly redirectTraps: RedirectTraps;

  constructor(private readonly setup: CommitterSetup) {
    this.detections = new Map(setup.detections.map((detection) => [detection.id, detection]));
    this.redirectTraps = new RedirectTraps(setup.lookups, setup.detectors, setup.listener, this.detections);
  }

  /** Also stores whatever the detectors have found since the last call, even with no outcomes. */
  commit(outcomes: Outcome[] = []): Promise<void> {
    this.waiting.push(...outcomes);
    this.next ??= this.last.then(async () => {
      // Lets other pages that have been read join in: a page costs far less while the code is in the CPU's cache.
      await setImmediate();
      const taken = this.waiting;
      this.waiting = [];
      this.next = null;
      while (taken.length > 0) await this.commitBatch(takeUnrelated(taken));
      await this.commitFindings();
    });
    this.last = this.next.catch(() => undefined);
    return this.next;
  }

  /** For a committed page that turns out to be a ban notice: takes it out of the index and queues it again. */
  async retractBanNotice(host: string, id: number): Promise<void> {
    this.setup.listener.requeued(host);
    await this.setup.write({
      updates: [
        { id, verdict: { state: 'fetched', reason: 'ban-notice' } },
        { id, verdict: { state: 'queued', keepsResult: false } },
      ],
    });
  }

  private async commitBatch(ended: Outcome[]): Promise<void> {
    const { run, lookups, write, recrawling, revisits } = this.setup;
    const { policy } = run;
    const folded = policy.ignored.isEmpty ? ended : ended.map((outcome) => withFoldedTargets(policy, outcome));
    const outcomes = revisits ? await revisits.follow(folded, policy) : folded;
    const draft = await this.prepare(outcomes);
    // Under other rules a link may be folded into an address that is not among the links.
    if (draft.admission.policy !== policy) return this.commitBatch(ended);
    for (const outcome of outcomes) recordVisit(draft, outcome, run.clock.now(), recrawling);
    await confirmNearCopies(lookups, draft);
    const batch = { ...draft.toBatch(), certificates: this.newCertificates(outcomes, policy) };
    await write(recrawling ? withSightings(batch, outcomes) : batch);
    await revisits?.askForGone(draft.known);
    for (const outcome of outcomes) {
      const findings = await this.redirectTraps.inspect(outcome);
      if (findings) await this.writeDetections(findings);
    }
  }

  /** Only the crawled sites' own: another site's certificate is not the operator's to renew. */
  private newCertificates(outcomes: Outcome[], policy: Policy): Batch['certificates'] {
    return outcomes.flatMap(({ url: { key, role }, result }) => {
      const endsAt = result.kind === 'response' ? result.certificateEndsAt : undefined;
      if (endsAt === undefined || this.certificateEnds.get(originOf(key)) === endsAt) return [];
      if (role !== 'root' && !policy.scope.covers(key, 'domain')) return [];
      this.certificateEnds.set(originOf(key), endsAt);
      return { origin: originOf(key), host: hostnameOf(key), endsAt };
    });
  }

  /** Loads all that deciding needs, so that the whole batch is decided synchronously under one policy. */
  private async prepare(outcomes: Outcome[]): Promise<BatchDraft> {
    const { run, lookups, robots, detectors, feeds, listener } = this.setup;
    const keys = outcomes.flatMap(linkedKeys);
    const known = await lookups.known(keys);
    const pages = outcomes.flatMap((outcome) => pageOf(outcome) ?? []);
    const similarPages = await lookups.indexedPages({
      checksums: pages.map(({ checksum }) => checksum),
      keys: pages.flatMap(({ canonical }) => canonical?.key ?? []),
      canonicals: outcomes.filter(pageOf).map(({ url }) => url.key),
    });
    const heldLinks = await lookups.heldLinks(outcomes.flatMap(({ url }) => (url.version ? url.id : [])));
    const hosts = new Set(outcomes.map(({ url }) => hostnameOf(url.key)));
    const { scope, settings } = run.policy;
    for (const key of keys) {
      const url = known.get(key);
      if ((!url || dependsOnLink(url)) && scope.covers(key, settings.scope)) hosts.add(hostnameOf(key));
    }
    for (const host of hosts) await detectors.load(host);
    return new BatchDraft({ policy: run.policy, robots, detectors, feeds }, listener, known, similarPages, heldLinks);
  }

  private async commitFindings(): Promise<void> {
    const { detections, release, probes, errorPages, emptyPages, nearCopies } = this.setup.detectors.takeFindings();
    for (const probe of probes) this.setup.listener.probeWanted(probe);
    const exclusions = new Map<string, Exclusion>();
    for (const key of emptyPages) exclusions.set(key, { reason: 'empty-page' });
    for (const key of errorPages) exclusions.set(key, { reason: 'soft-404' });
    for (const { key, of } of nearCopies) exclusions.set(key, { reason: 'near-copy', of });
    if (detections.length + release.length + exclusions.size === 0) return;
    await this.writeDetections({ detections, releases: release, updates: await this.excludeStored(exclusions) });
  }

  /** The detectors may learn only from later pages that an earlier one is an error page or a copy. */
  private async excludeStored(exclusions: Map<string, Exclusion>): Promise<UrlUpdate[]> {
    const { run, lookups } = this.setup;
    return [...(await lookups.known([...exclusions.keys()]))].flatMap(([key, { id, state }]) => {
      if (state !== 'indexed' && state !== 'duplicate') return [];
      const exempt = run.policy.exempts({ key, href: key, role: 'page' });
      const decision = decideIndexing({ exclusion: exclusions.get(key), exempt });
      return decision.verdict.state === 'indexed' ? [] : [{ id, ...decision }];
    });
  }

  private async writeDetections(batch: Batch & { detections: Detection[] }): Promise<void> {
    const changes = batch.detections.map((detection) => {
      const before = this.detections.get(detection.id);
      this.detections.set(detection.id, detection);
      return { detection, before };
    });
    const log = changes
      .filter(({ detection, before }) => detection.standing !== before?.standing)
      .map(({ detection: { standing, kind, pattern } }): LogRecord => ({
        kind: 'trap',
        code: `trap-${standing}`,
        facts: { kind, pattern },
      }));
    await this.setup.write({ ...batch, log });
    for (const { detection, before } of changes) this.setup.listener.detected(detection, !before);
  }
}
