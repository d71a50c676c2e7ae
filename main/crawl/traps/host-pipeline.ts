import type { TrapSettings } from '../../../shared/trap-settings.ts';
import type { UrlFeatures } from './features/url.ts';
import { isArticle, recordNovel, recordRedundant } from './model/accounting.ts';
import type { CrawlContext } from './model/base.ts';
import type { Assessment, Judgement, Observation } from './model/boundary.ts';
import type { Hold, TrapDetector } from './model/detector.ts';
import { HostModel } from './model/host.ts';
import { encodeLineage, type ParentPage } from './model/lineage.ts';
import { describeLink, type Link } from './model/link.ts';
import { asParent, newLinksOf, toPage, type FetchedPage } from './model/page.ts';
import { TEMPLATE } from './model/pages.ts';
import type { HashMap, HostState } from './state/tables.ts';

type Stage = { detector: TrapDetector; state: unknown };

/** Runs the detectors on one host, each with its own state. It knows none of them by name. */
export class HostPipeline {
  readonly host: HostModel;
  private readonly stages: Stage[];
  /** At key 0, a hash of the settings that the present holds were made under. */
  private readonly savedSettings: HashMap;
  private settings: TrapSettings | undefined;
  /** The stages that those settings leave on. */
  private enabled: Stage[] = [];
  /** The reported detections that have held a URL at its turn or on discovery. Not saved. */
  private readonly holders = new Set<number>();
  private hasNewHolds = false;

  constructor(name: string, crawl: CrawlContext, state: HostState, detectors: TrapDetector[]) {
    this.host = new HostModel(name, crawl, state);
    this.stages = detectors.map((detector) => ({ detector, state: detector.initial?.(state.tablesOf(detector.name)) }));
    this.savedSettings = state.tablesOf('pipeline').map('settings');
  }

  judgeLink(url: UrlFeatures, parent: ParentPage | null): Judgement {
    const link = describeLink(this.host, url, parent);
    if (!link.fromNovelPage) this.host.pages.addLinkFromRedundantPage(url);
    const hold = this.firstHold(link);
    return hold ? this.toJudgement(hold) : { hold: false, penalty: this.penaltyOf(link) };
  }

  judgeFetch(url: UrlFeatures, parent: ParentPage | null, penalty: number): Judgement {
    const link = describeLink(this.host, url, parent);
    const hold = this.firstHold(link);
    if (hold?.quota?.passes) {
      hold.quota.passes--;
      this.host.pages.samples.add(url.id);
    } else if (hold) {
      // Where one queued URL is held at its turn, more are likely to wait behind it.
      this.hasNewHolds ||= this.holders.has(hold.detection);
      return this.toJudgement(hold);
    }
    const deserved = hold ? 0 : this.penaltyOf(link);
    if (deserved > penalty) return { hold: false, penalty: deserved };
    for (const { detector, state } of this.enabled) detector.beforeFetch?.(state, link, this.host);
    return { hold: false, penalty };
  }

  review(url: UrlFeatures, parent: ParentPage | null): Judgement | undefined {
    const hold = this.firstHold(describeLink(this.host, url, parent));
    return hold && !hold.quota?.passes && this.holders.has(hold.detection) ? this.toJudgement(hold) : undefined;
  }

  takeNewHolds(): boolean {
    const { hasNewHolds } = this;
    this.hasNewHolds = false;
    return hasNewHolds;
  }

  /** The detectors assess the page, the model counts it, the detectors learn from it, and the model remembers it. */
  observe(url: UrlFeatures, parent: ParentPage | null, observation: Observation): Assessment {
    const { host } = this;
    const isRoot = observation.depth === 0;
    const isRevisit = observation.revisit && host.pages.novel.has(url.id);
    const newLinks = newLinksOf(observation, url);
    if (!isRevisit) host.calendars.learnStride(url, newLinks);
    const page = toPage(host, describeLink(host, url, parent), observation, newLinks);
    if (isRevisit) return this.observeRevisit(page);

    for (const { detector, state } of this.enabled) Object.assign(page.verdict, detector.assess?.(state, page, host));
    host.pages.patterns.set(url.id, url.patternId);
    if (page.verdict.isNovel || isRoot) recordNovel(host, page, (pageId) => this.credit(pageId));
    else page.chargedTo = recordRedundant(host, page);
    for (const { detector, state } of this.enabled) detector.observe?.(state, page, host);

    const handedOn = asParent(host, page);
    if (isArticle(host, page)) host.suggestions.articles.add(url.id);
    host.tokens.remember(url);
    host.values.remember(url);
    if (page.content) host.texts.remember(url, page.content, isRoot ? TEMPLATE : handedOn.base);
    this.countRequest(url.id, url.key);
    return { isNovel: page.verdict.isNovel, lineage: encodeLineage(handedOn), exclude: page.verdict.exclude };
  }

  /** `id` tells a second request for one URL from the first. */
  countRequest(id: number, key: string): void {
    this.host.pages.addRequest(id, key);
    this.host.detections.countRequest(key);
  }

  idle(): void {
    for (const { detector, state } of this.enabled) detector.idle?.(state, this.host);
    this.host.detections.review();
  }

  slowdown(): number {
    return Math.max(1, ...this.enabled.map(({ detector, state }) => detector.slowdown?.(state, this.host) ?? 1));
  }

  judgeSubdomain(url: UrlFeatures, referrer: string | null): Judgement | undefined {
    for (const { detector, state } of this.enabled) {
      const hold = detector.judgeSubdomain?.(state, url, referrer, this.host);
      if (hold) return this.toJudgement({ group: this.host.group(detector.name), ...hold });
    }
    return undefined;
  }

  observeSubdomain(wording: number): void {
    for (const { detector, state } of this.enabled) detector.observeSubdomain?.(state, wording, this.host);
  }

  hasOtherSettings(): boolean {
    return this.savedSettings.get(0) !== this.host.crawl.settingsHash;
  }

  /** Call it before judging or observing. If the settings have changed, everything that is held is judged again. */
  applySettings(): this {
    const { host } = this;
    const { settings, detections } = host;
    if (settings === this.settings) return this;
    this.settings = settings;
    this.enabled = this.stages.filter(({ detector: { setting } }) => !setting || settings[setting]);
    if (!this.hasOtherSettings()) return this;
    this.savedSettings.set(0, host.crawl.settingsHash);
    if (detections.records.size === 0) return this;
    for (const { detector, state } of this.stages) {
      const byDefault = detector.judge || detector.judgeSubdomain ? [host.group(detector.name)] : [];
      for (const group of detector.heldGroups?.(state, host) ?? byDefault) host.outbox.release(group);
    }
    for (const [id, { standing }] of detections.records.entries())
      if (standing === 'held') detections.amend(id, { standing: 'released' });
    return this;
  }

  private firstHold(link: Link): (Hold & { group: string }) | undefined {
    if (this.host.pages.samples.has(link.url.id)) return undefined;
    for (const { detector, state } of this.enabled) {
      const hold = detector.judge?.(state, link, this.host);
      if (!hold || this.isSpared(link, hold, detector)) continue;
      return { ...hold, group: hold.group ?? this.host.group(detector.name) };
    }
    return undefined;
  }

  private isSpared(link: Link, { reason }: Hold, holder: TrapDetector): boolean {
    if (reason !== 'barren' && reason !== 'barren-view') return false;
    return this.enabled.some(({ detector, state }) => detector !== holder && detector.spares?.(state, link, this.host));
  }

  private toJudgement({ reason, evidence, group, detection }: Hold & { group: string }): Judgement {
    if (this.host.detections.isReported(detection)) {
      this.hasNewHolds ||= !this.holders.has(detection);
      this.holders.add(detection);
    }
    return { hold: true, reason, evidence, group, detection: this.host.detections.publicId(detection) };
  }

  private penaltyOf(link: Link): number {
    let max = 0;
    for (const { detector, state } of this.enabled)
      max = Math.max(max, detector.penalty?.(state, link, this.host) ?? 0);
    return max;
  }

  private credit(pageId: number): void {
    for (const { detector, state } of this.stages) detector.credit?.(state, pageId, this.host);
  }

  /** A real page that has changed teaches nothing about traps, and its links are followed like a root's. */
  private observeRevisit(page: FetchedPage): Assessment {
    const { url, content, verdict } = page;
    for (const { detector, state } of this.enabled)
      Object.assign(verdict, detector.assessRevisit?.(state, page, this.host));
    if (content) this.host.texts.remember(url, content, url.id);
    return { isNovel: verdict.isNovel, lineage: null, exclude: verdict.exclude };
  }
}
