import { isStep, tokenId } from '../features/tokens.ts';
import { INDEX_SLOT, isParameter, type UrlFeatures } from '../features/url.ts';
import type { Cluster } from './clusters.ts';
import type { HostModel } from './host.ts';
import type { ParentPage } from './lineage.ts';
import { productivePages, type PatternStats } from './patterns.ts';
import { viewClusterId, type View } from './view.ts';

/** A list and its next page are often redundant. A link further from a novel page counts as within a trap. */
const MAX_NEAR_DISTANCE = 2;
/** Quotations vary in length, so up to this many times the known noise may have been noise too. */
const MAX_NOISE_FACTOR = 3;
/** Novel pages that show a pattern of combined parameters to be real pages, as `?board=qna&post=7` is. */
const MIN_NOVEL_COMBINATIONS = 3;

/** A URL, the way to it, and how it stands to the novel pages of its host. */
export interface Link {
  url: UrlFeatures;
  /** The page that led here. Null for a root, a sitemap's entry and a link from another host. */
  parent: ParentPage | null;
  view: View | null;
  pattern: PatternStats | undefined;
  /** The cluster whose budget it would spend. */
  cluster: Cluster | undefined;
  /** A novel page links to it, or it has no parent. */
  fromNovelPage: boolean;
  /** Redundant pages between it and the last productive one; and those of them that "next year" links skipped. */
  distance: number;
  skipped: number;
  /** It differs from its parent only in a number, date or id, as "next" does. */
  step: boolean;
  /** It is made of several parts, and every one has been seen in other URLs. */
  recombined: boolean;
  dated: boolean;
  /** A redundant page links to it, and its address repeats itself or that page was in a cycle. */
  inCycle: boolean;
}

/** A random quotation looks novel until a second fetch shows that it changes. */
function isStillNovel({ noiseMasks }: HostModel, { url, isNovel, unmaskedWords, leadsIntoCycle }: ParentPage): boolean {
  if (!isNovel || !unmaskedWords) return isNovel;
  const noise = noiseMasks.at(url) ?? (leadsIntoCycle ? noiseMasks.inSection(url) : undefined);
  return !noise || unmaskedWords > MAX_NOISE_FACTOR * noise.words;
}

function areRelated(from: UrlFeatures, to: UrlFeatures): boolean {
  if (from.patternId === to.patternId || (from.dated && to.dated)) return true;
  return from.tokens.some(
    (token) => token.slot !== INDEX_SLOT && to.tokens.some((other) => tokenId(other) === tokenId(token)),
  );
}

/** Filters make many small patterns. A new one belongs to the cluster, if any, whose budget its words have spent. */
function clusterOfChoices({ clusters, tokens, settings }: HostModel, url: UrlFeatures): Cluster | undefined {
  const [first, ...others] = url.tokens
    .filter((token) => token.kind === 'word' && isParameter(token))
    .map((token) => clusters.find(clusters.byWord.get(tokens.choiceId(url, token))));
  const isSpent = first !== undefined && first.redundantRun >= settings.barrenRun;
  return isSpent && others.length > 0 && others.every((cluster) => cluster === first) ? first : undefined;
}

export function describeLink(host: HostModel, url: UrlFeatures, parent: ParentPage | null): Link {
  const { pages, calendars, clusters, pageViews } = host;
  const view = pageViews.find(url, parent);
  const pattern = host.patterns.get(url.patternId);
  const fromNovelPage = !parent || isStillNovel(host, parent) || pages.hasLinkFromNovelPage(url);
  const chain = fromNovelPage ? [] : pages.unproductiveChain(parent.url.id);
  let skipped = parent ? calendars.stepsSkipped(parent.url, url) : 0;
  if (parent?.url.dated) for (const id of chain) skipped += calendars.skipped.get(id);
  const distance = chain.length + skipped;
  const inCycle = host.settings.cycles && !fromNovelPage && (parent.leadsIntoCycle || url.repeats !== undefined);
  const inherits = !fromNovelPage && (inCycle || distance > MAX_NEAR_DISTANCE || areRelated(parent.url, url));
  const dated = url.dated || (pattern?.dated ?? false);
  const recombined = !dated && host.tokens.isRecombined(url);
  const cluster =
    (inherits ? clusters.find(parent.cluster) : undefined) ??
    clusters.find(pattern?.cluster) ??
    (view && pageViews.isFamiliar(view) ? clusters.find(viewClusterId(view)) : undefined) ??
    (recombined && !pattern?.novel ? clusterOfChoices(host, url) : undefined);
  const step = parent !== null && isStep(parent.url, url);
  return { url, parent, view, pattern, cluster, fromNovelPage, distance, skipped, step, recombined, dated, inCycle };
}

/** Whether a redundant page here is a bounded waste among real ones: a post for members only, a month without posts. */
export function isAffordable(link: Link): boolean {
  const { url, parent, pattern, cluster, fromNovelPage, distance, recombined, dated, inCycle, step } = link;
  const novel = pattern?.novel ?? 0;
  if (!parent) return true;
  if (inCycle || (recombined && novel < MIN_NOVEL_COMBINATIONS)) return false;
  // Dates without a "next" among them form a tree, which ends. There one find shows that it is worth crawling.
  const findsNeeded = cluster?.steppedPattern ? 2 : 1;
  if (dated) return !parent.dated || (!parent.step && !step && productivePages(pattern) >= findsNeeded);
  return fromNovelPage || distance <= MAX_NEAR_DISTANCE || (novel > 1 && parent.url.patternId !== url.patternId);
}
