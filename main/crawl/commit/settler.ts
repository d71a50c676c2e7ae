import { setImmediate as breathe } from 'node:timers/promises';
import type { Detection } from '../../../shared/rules.ts';
import type { Batch } from '../../model/batch.ts';
import type { LogRecord } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Run } from '../engine/run.ts';
import { Concluder } from './conclude.ts';
import { copyVerdict } from './copies.ts';
import { Draft } from './draft.ts';
import { isOpenToAppeal } from './intake.ts';
import { confirmNearCopies } from './near-copies.ts';
import { pageOf, redirectTarget, type Outcome } from './outcome.ts';
import { RedirectTraps } from './redirect-traps.ts';

/** The keys of the URLs that an outcome leads to. */
function leadsOf({ url, result, reading }: Outcome): string[] {
  const target = redirectTarget(url, result);
  if (target || !reading) return target ? [target.key] : [];
  return (reading.assets ? [...reading.links, ...reading.assets] : reading.links).map(({ key }) => key);
}

/** The longest start of a list in which no page may be a copy of another, since copies are looked for in the store. */
function takeUnrelated(outcomes: Outcome[]): Outcome[] {
  const marks = new Set<string>();
  const related = outcomes.findIndex((outcome) => {
    const page = pageOf(outcome);
    const own = page ? [outcome.url.key, page.checksum, page.canonical?.key ?? outcome.url.key] : [];
    if (own.some((mark) => marks.has(mark))) return true;
    for (const mark of own) marks.add(mark);
    return false;
  });
  return outcomes.splice(0, related === -1 ? outcomes.length : related);
}

/** Turns ended requests into stored pages and new URLs, one batch at a time. What ends meanwhile makes the next batch. */
export class Settler {
  private waiting: Outcome[] = [];
  private next: Promise<void> | null = null;
  private last: Promise<unknown> = Promise.resolve();
  private readonly redirectTraps: RedirectTraps;

  constructor(
    private readonly run: Run,
    private readonly detections: Map<string, Detection>,
    private readonly recrawling: boolean,
  ) {
    this.redirectTraps = new RedirectTraps(run, detections);
  }

  /** Also stores whatever the detectors have found since, so it is of use with no outcomes too. */
  settle(outcomes: Outcome[]): Promise<void> {
    this.waiting.push(...outcomes);
    this.next ??= this.last.then(async () => {
      // Lets the readings that have arrived join in: a page costs far less while the code is in the CPU's cache.
      await breathe();
      const taken = this.waiting;
      this.waiting = [];
      this.next = null;
      while (taken.length > 0) await this.settleBatch(takeUnrelated(taken));
      await this.storeFindings();
    });
    this.last = this.next.catch(() => undefined);
    return this.next;
  }

  /** An answer that was settled turns out to have been a ban notice. */
  async takeBack(host: string, id: number): Promise<void> {
    this.run.budget.refund(host);
    await this.run.write({
      updates: [
        { id, verdict: { state: 'fetched', reason: 'ban-notice' } },
        { id, verdict: { state: 'queued' } },
      ],
    });
  }

  private async settleBatch(outcomes: Outcome[]): Promise<void> {
    const draft = await this.prepare(outcomes);
    for (const outcome of outcomes) new Concluder(this.run, draft, outcome, this.recrawling).conclude();
    await confirmNearCopies(this.run.store.lookups, draft);
    await this.run.write(draft.toBatch());
    for (const outcome of outcomes) {
      const findings = await this.redirectTraps.inspect(outcome);
      if (findings) await this.writeDetections(findings);
    }
  }

  /** Fetches beforehand all that deciding needs, so that deciding itself is not interrupted. */
  private async prepare(outcomes: Outcome[]): Promise<Draft> {
    const { store, detectors, policy } = this.run;
    const keys = outcomes.flatMap(leadsOf);
    const known = await store.lookups.known(keys);
    const pages = outcomes.flatMap((outcome) => pageOf(outcome) ?? []);
    const relatives = await store.lookups.indexedPages({
      checksums: pages.map(({ checksum }) => checksum),
      keys: pages.flatMap(({ canonical }) => canonical?.key ?? []),
      canonicals: outcomes.filter(pageOf).map(({ url }) => url.key),
    });
    const hosts = new Set(outcomes.map(({ url }) => hostnameOf(url.key)));
    for (const key of keys) {
      const url = known.get(key);
      if ((!url || isOpenToAppeal(url)) && policy.scope.covers(key, policy.settings.scope)) hosts.add(hostnameOf(key));
    }
    for (const host of hosts) await detectors.load(host);
    return new Draft(known, relatives);
  }

  private async storeFindings(): Promise<void> {
    const { run } = this;
    const { detections, release, probes, errorPages, nearCopies } = run.detectors.takeFindings();
    for (const probe of probes) run.probe(probe);
    if (detections.length + release.length + errorPages.length + nearCopies.length === 0) return;
    const originals = new Map(nearCopies.map(({ key, of }) => [key, of]));
    const updates = [...(await run.store.lookups.known([...errorPages, ...originals.keys()]))]
      .filter(
        ([key, { state }]) =>
          (state === 'indexed' || state === 'duplicate') && !run.policy.exempts({ key, href: key, role: 'page' }),
      )
      .map(([key, { id }]) => {
        const of = originals.get(key);
        if (of === undefined) return { id, verdict: { state: 'fetched', reason: 'soft-404' } as const };
        return { id, verdict: copyVerdict('near-copy', { href: of }), copyOf: of };
      });
    await this.writeDetections({ detections, releases: release, updates });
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
    await this.run.write({ ...batch, log });
    for (const { detection, before } of changes) this.run.listeners.onDetection(detection, !before);
  }
}
