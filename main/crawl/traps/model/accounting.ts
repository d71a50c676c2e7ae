// Enters each fetch in the yield of its pattern and the budget of its cluster. The `yield` detector reads them.
import { isMonthStep } from '../features/dates.ts';
import { mix } from '../features/hash.ts';
import { choicesOf, countParameterNames, listingOf } from '../features/links.ts';
import { familyOf, sectionOf } from '../features/spaces.ts';
import { counterOf } from '../features/tokens.ts';
import { INDEX_SLOT, isParameter } from '../features/url.ts';
import type { Cluster } from './clusters.ts';
import type { HostModel } from './host.ts';
import { isAffordable } from './link.ts';
import type { FetchedPage } from './page.ts';
import type { Content } from './texts.ts';

/** About one sentence. Less may be a notice such as "No products match your filters"; more reads like an article. */
const MIN_ARTICLE_WORDS = 12;
/** A sorted pager's links vary two parameters. Links that vary more are filters. */
const MIN_FILTER_NAMES = 3;

/** Renews the budgets of the page and of the redundant pages that led to it. `credit` is told of each of those. */
export function recordNovel(host: HostModel, page: FetchedPage, credit: (pageId: number) => void): void {
  const { pages, patterns, clusters } = host;
  const { url, parent, cluster } = page;
  patterns.count(url);
  pages.novel.add(url.id);
  host.pageViews.addNovelPage(url);
  patterns.renew(url.patternId, 'novel', counterOf(url, parent?.url));
  if (cluster && (!page.fromNovelPage || page.step || pages.samples.has(url.id))) clusters.renew(cluster.id);
  if (cluster && page.inCycle) clusters.edit(cluster.id).novelInCycle++;
  for (const id of new Set(parent && pages.unproductiveChain(parent.url.id))) {
    pages.ledToNovel.add(id);
    patterns.renew(pages.patterns.get(id), 'ledToNovel', pages.counters.get(id));
    clusters.renew(pages.clusters.get(id));
    credit(id);
  }
  if (clusters.records.size > 0) pages.addLinksFromNovelPage(page.links);
}

/** Filters in the path make a pattern each. They are one trap once their words turn up in one address. */
function mergeByWords({ tokens, clusters }: HostModel, page: FetchedPage, cluster: Cluster): Cluster {
  const { url, recombined } = page;
  const numbersAreChoices = recombined && countParameterNames(choicesOf(page)) >= MIN_FILTER_NAMES;
  return url.tokens.reduce((merged, token) => {
    const isChoice = token.kind === 'word' || (numbersAreChoices && token.kind === 'number' && isParameter(token));
    if (!isChoice || token.slot === INDEX_SLOT) return merged;
    const id = tokens.choiceId(url, token);
    if (token.inPath ? tokens.isNew(token) : recombined && !clusters.byWord.has(id)) clusters.byWord.set(id, merged.id);
    return recombined ? clusters.merge(clusters.find(clusters.byWord.get(id)), merged) : merged;
  }, cluster);
}

/** Cycles that show one page, or one listing within a section, are one trap wherever they were entered. */
function mergeByText({ clusters }: HostModel, page: FetchedPage, content: Content, cluster: Cluster): Cluster {
  const listing = listingOf(page);
  const texts = [content.fingerprints.shortText, content.digest, listing && mix(listing, sectionOf(page.url))];
  return texts.filter(Boolean).reduce((merged, text) => {
    const other = clusters.find(clusters.byText.get(text));
    if (!other) clusters.byText.set(text, merged.id);
    return clusters.merge(other, merged);
  }, cluster);
}

/** The front pages of a site's sections share a pattern, `/{name}/` or `?mod={any}`, but must not share a budget. */
function opensSection({ tokens }: HostModel, { url, view, fromNovelPage }: FetchedPage): boolean {
  const [name, ...more] = url.tokens.filter(({ value }) => !/^(?:index|default)\./.test(value));
  return fromNovelPage && !view && more.length === 0 && name?.kind === 'word' && tokens.isNew(name);
}

/** Finds the cluster of a redundant page, and merges those that the page shows to be one trap. */
function clusterToCharge(host: HostModel, page: FetchedPage, isDeadEnd: boolean): Cluster {
  const { url, parent, content } = page;
  const opens = !isDeadEnd && opensSection(host, page);
  const id = opens ? url.id : (page.cluster?.id ?? (host.patterns.get(url.patternId)?.cluster || url.patternId));
  let cluster = host.clusters.edit(id, parent?.url.key);
  if (!opens && (!isDeadEnd || !page.cluster || (url.dated && parent?.dated)))
    cluster = host.clusters.addPattern(url.patternId, cluster);
  if (host.figures.isComputedFamily(url)) cluster = host.clusters.addPattern(familyOf(url), cluster);
  cluster = mergeByWords(host, page, cluster);
  const spreads = page.newLinks.length > (url.repeats === 'query' ? 0 : 1);
  return page.verdict.cycle && content && spreads ? mergeByText(host, page, content, cluster) : cluster;
}

/** Returns the cluster that was charged. An affordable dead end, such as a post for members only, is free. */
export function recordRedundant(host: HostModel, page: FetchedPage): Cluster | undefined {
  const { pages, patterns, calendars } = host;
  const { url, parent, content, step, verdict } = page;
  const pattern = patterns.count(url);
  const isDeadEnd = page.newLinks.length === 0 || page.observation.redirect !== null;
  pattern.redundantRun++;
  if (isDeadEnd) pattern.deadEnds++;
  if (step && content) pattern.dated = content.fingerprints.dated;
  if (url.dated && parent?.dated && !step) pattern.picked++;
  if (parent) pages.parents.set(url.id, parent.url.id);
  if (parent && page.skipped) calendars.skipped.set(url.id, calendars.stepsSkipped(parent.url, url));
  pages.counters.set(url.id, counterOf(url, parent?.url));
  const isSuspect = verdict.cycle || pages.samples.has(url.id) || host.pageViews.isFamiliar(page.view);
  if (isDeadEnd && !isSuspect && isAffordable(page)) return undefined;

  const cluster = clusterToCharge(host, page, isDeadEnd);
  pages.clusters.set(url.id, cluster.id);
  cluster.fetched++;
  cluster.redundantRun++;
  // A link that was known to be in a cycle was counted when it was requested.
  if (verdict.cycle && !page.inCycle) cluster.cycleRun++;
  if (step && !verdict.cycle && !page.recombined) cluster.steppedPattern ||= url.patternId;
  // Months reach further than weeks or days do, whichever were stepped through first.
  if (parent && !cluster.stepsByMonth && isMonthStep(parent.url, url))
    Object.assign(cluster, { stepsByMonth: true, steppedPattern: url.patternId, stepRun: pattern.redundantRun - 1 });
  if (cluster.steppedPattern === url.patternId) cluster.stepRun++;
  host.detections.amend(cluster.detection, { fetched: cluster.fetched });
  return cluster;
}

/** An article has a heading of its own over new sentences, or over those that its list has shown in advance. */
export function isArticle({ patterns }: HostModel, page: FetchedPage): boolean {
  const { url, content } = page;
  if (!content || page.inCycle) return false;
  const hasOwnText = content.fresh.body >= MIN_ARTICLE_WORDS;
  // A date has no words for a heading, and the first of its kind brings the template.
  if (page.dated) return hasOwnText && (patterns.get(url.patternId)?.fetched ?? 0) > 1;
  const isLeaf = page.newLinks.length === 0 && !page.recombined && content.words >= MIN_ARTICLE_WORDS;
  return content.fresh.headings > 0 && (isLeaf || hasOwnText);
}
