import type { HeaderList } from '../../../shared/urls.ts';
import type { NoiseEvidence } from '../../model/changes.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { Comparer } from '../compare.ts';
import { comparableLines } from '../diff/difference.ts';
import { diffLines } from '../diff/line-diff.ts';
import { foldNoise, openEditsOf } from '../judge/fold-noise.ts';
import { judgedPage, type JudgedPage } from '../judge/page.ts';
import { evidenceIn, type Noise } from '../noise/evidence.ts';
import { fileEvidence, MAX_REFETCHED_FILE_BYTES } from '../noise/files.ts';
import { PartRules, type PartSettings } from '../parts.ts';
import type { StoredAnswer } from '../storage.ts';
import { withoutValues } from '../text/tokens.ts';
import { storedVersion, versionOf, type Answer } from '../versions.ts';
import { Sampler, spotsOf } from './sampler.ts';
import { withSamples } from './samples.ts';
import { judge, noiseOf, PAGES_COMPARED_AT_ONCE, updateHistory, type HistorySetup } from './update.ts';

/** A host's pages are compared when it has no more to fetch, or after this many, so that stopping is never slow. */
const MAX_WAITING_PAGES = 300;
/** Judging the whole recrawl, for the counts that are shown while it runs, takes at most this share of the time. */
const MAX_JUDGING_TIME_SHARE = 0.05;
const MIN_JUDGING_INTERVAL_MS = 3000;
/** A clock shows another second only after this long. */
const CLOCK_TICK_MS = 1100;
/** Much later, as after a night's pause, what differs may well be an edit. */
const MAX_REFETCH_DELAY_MS = 30 * 60_000;

export interface TrackerSetup extends HistorySetup {
  recrawl: number;
  run: { readonly settings: PartSettings; readonly phase: string };
  /** Waits its turn like any request. `resource` downloads any file, and `check` none. Null if it was not made or failed. */
  fetchAgain(
    address: Address,
    purpose: 'page' | 'resource' | 'check',
    headers: HeaderList,
    notBefore: number,
  ): Promise<(Answer & StoredAnswer) | null>;
}

/** Compares a recrawl's pages while it runs, and gathers the evidence of noise, which cannot be had later. */
export class ChangeTracker {
  /** By host, the ids of the URLs that were seen to differ since its last turn. */
  private readonly waiting = new Map<string, Set<number>>();
  private readonly samplers = new Map<string, Sampler>();
  private readonly comparer: Comparer;
  private noise: Promise<Noise> | undefined;
  private judgeAt = performance.now() + MIN_JUDGING_INTERVAL_MS;

  constructor(private readonly setup: TrackerSetup) {
    this.comparer = new Comparer(setup.views, setup.read);
  }

  sighted({ host, urlId }: { host: string; urlId: number }): void {
    this.waiting.set(host, (this.waiting.get(host) ?? new Set<number>()).add(urlId));
  }

  /** For a recrawl that goes on after a stop: what it has reported so far may not have been fetched again yet. */
  async resume(): Promise<void> {
    const { views, recrawl } = this.setup;
    for (const { href, urlId } of await views.changeHistory.heads({ recrawl }, false))
      this.sighted({ host: hostnameOf(href), urlId });
  }

  isDue(host: string, isIdle: boolean): boolean {
    return (this.waiting.get(host)?.size ?? 0) >= (isIdle ? 1 : MAX_WAITING_PAGES);
  }

  /** Compares the host's waiting pages, and fetches a few of them again. */
  async catchUp(host: string): Promise<void> {
    const { views, write, recrawl, run } = this.setup;
    const urlIds = [...(this.waiting.get(host) ?? [])];
    if (!this.waiting.delete(host)) return;
    const pages: JudgedPage[] = [];
    const unsaved = new Set<number>();
    while (urlIds.length > 0 && run.phase !== 'stopping') {
      const changes = await views.changeHistory.ofUrls(recrawl, urlIds.splice(0, PAGES_COMPARED_AT_ONCE));
      const uncompared = changes.filter(({ packed }) => !packed);
      await this.comparer.compare(uncompared);
      for (const { id } of uncompared) unsaved.add(id);
      pages.push(...changes.flatMap((change) => judgedPage(change) ?? []));
    }
    const sampler = this.samplers.get(host) ?? new Sampler();
    this.samplers.set(host, sampler);
    await this.sample(pages, sampler, await (this.noise ??= noiseOf(views.changeHistory, recrawl)));
    await write({ changes: withSamples(pages.filter(({ id }) => unsaved.has(id))) });
    await this.judgeIfDue();
  }

  /** For the end of a run, however it ends. */
  finish(): Promise<void> {
    return updateHistory(this.setup, this.setup.run.settings, { afterRun: true });
  }

  private async sample(pages: JudgedPage[], sampler: Sampler, noise: Noise): Promise<void> {
    const { run, write } = this.setup;
    const rules = new PartRules(run.settings);
    for (const page of pages) foldNoise(page, noise, rules);
    let hasLearnt = false;
    for (const page of sampler.order(pages)) {
      if (run.phase === 'stopping') return;
      if (hasLearnt) foldNoise(page, noise, rules);
      const spots = spotsOf(page);
      if (!sampler.wants(spots)) continue;
      const evidence = await this.evidenceFrom(page);
      if (evidence.length > 0) await write({ changes: { evidence } });
      hasLearnt ||= evidence.length > 0;
      noise.learn(evidence);
      foldNoise(page, noise, rules);
      sampler.record(spots, spotsOf(page));
    }
  }

  /** Fetches the page a second time, and returns what that proves. */
  private async evidenceFrom(page: JudgedPage): Promise<NoiseEvidence[]> {
    const { views, read, fetchAgain, recrawl } = this.setup;
    const { change, difference, urlId, key } = page;
    const first = await views.changeHistory.answer(urlId, change.afterFetch ?? 0);
    if (!first || Date.now() - first.at > MAX_REFETCH_DELAY_MS) return [];
    if (difference.file && first.bytes > MAX_REFETCHED_FILE_BYTES) return [];
    const mayBeClock = difference.file || openEditsOf(page).some(({ after }) => /\d:\d\d:\d\d|\d초|\d{10}/.test(after));
    const wanted = !difference.file ? 'page' : first.checksum ? 'resource' : 'check';
    const again = await fetchAgain(change, wanted, first.headers, first.at + (mayBeClock ? CLOCK_TICK_MS : 0));
    // An error in place of the page says nothing of its text.
    if (again?.status !== first.status) return [];
    if (difference.file) return fileEvidence(first, again, { recrawl, urlId, key });
    const [before, after] = await Promise.all([
      storedVersion(views, read, change, change.afterFetch),
      versionOf(again, read),
    ]);
    // Nor does a page under another title, such as a notice that we ask too often.
    if (!before || withoutValues(before.title) !== withoutValues(after.title)) return [];
    return evidenceIn(diffLines(...comparableLines(before, after)), { recrawl, urlId, key });
  }

  private async judgeIfDue(): Promise<void> {
    const started = performance.now();
    if (started < this.judgeAt || this.setup.run.phase === 'stopping') return;
    this.judgeAt = Infinity;
    await judge(this.setup, this.setup.recrawl, this.setup.run.settings);
    const now = performance.now();
    this.judgeAt = now + Math.max(MIN_JUDGING_INTERVAL_MS, (now - started) / MAX_JUDGING_TIME_SHARE);
  }
}
