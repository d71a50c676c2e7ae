import { LRUCache } from 'lru-cache';
import type { Fingerprints } from '../features/fingerprints.ts';
import { mix } from '../features/hash.ts';
import { digestOf } from '../features/noise.ts';
import type { UrlFeatures } from '../features/url.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { HostModel } from '../model/host.ts';
import { maskOf, sectionNoiseId } from '../model/noise-masks.ts';
import { hasText, type TextPage } from '../model/page.ts';
import { isStaticFile, refetch } from '../model/probes.ts';
import { SavedState } from '../state/tables.ts';

/** This many pages of a pattern with one heading and much text in common are worth a second fetch. */
const MIN_LOOK_ALIKES = 3;
/** Bounds the second fetches on a host that has many patterns of similar pages. */
const MAX_REFETCHES = 12;
/** The slight pages of a section that are fetched again. There are two, since a quotation may come up twice running. */
const REFETCHED_SLIGHT_PAGES = [2, 6];
const MAX_RECENT = { pages: 256, blocks: 200_000 };

class State extends SavedState {
  /** Of a heading and a pattern: the pages that had both, and mostly old text. */
  readonly lookAlikes = this.tables.counter('lookAlikes');
  /** Of a section: its pages that were old but for a few words. */
  readonly slightPages = this.tables.counter('slightPages');
  /** At key 0, the host's second fetches of look-alikes. */
  readonly refetches = this.tables.counter('refetches');
}

type RecentPages = LRUCache<number, { url: UrlFeatures; fingerprints: Fingerprints }>;

function isLookAlike(state: State, { url, content }: TextPage, host: HostModel): boolean {
  const { fingerprints, fresh, source } = content;
  const shared = fingerprints.bodyWords.reduce((sum, words) => sum + words, 0) - fresh.body;
  const listsMore = fresh.all - fresh.body > fresh.body;
  if (shared < Math.max(host.settings.payingWords, fresh.body / 2) || listsMore || !(fresh.all || source)) return false;
  // The first of them shared nothing, and was not counted.
  if (1 + state.lookAlikes.increment(mix(fingerprints.heading, url.patternId)) < MIN_LOOK_ALIKES) return false;
  return !host.noiseMasks.refetched.has(url.patternId) && state.refetches.get(0) < MAX_REFETCHES;
}

/** Looks again at the pages of a pattern that were indexed before its noise was known. */
function reviewRecent(recent: RecentPages, patternId: number, host: HostModel): void {
  const { pages, texts, noiseMasks, outbox, settings } = host;
  for (const { url, fingerprints } of [...recent.values()].reverse()) {
    if (url.patternId !== patternId) continue;
    const noise = noiseMasks.at(url);
    const digest = digestOf(fingerprints, noise && maskOf(noise, fingerprints, noise.patternId === patternId));
    const original = pages.urls.get(texts.firstWithDigest.get(digest));
    if (original === undefined) texts.firstWithDigest.set(digest, url.id);
    else if (original !== url.key) {
      pages.novel.delete(url.id);
      if (settings.nearCopies) outbox.findings.nearCopies.push({ key: url.key, of: original });
    }
  }
}

/** It has the title of the page that led to it, and is that page's view or lies below it. */
function repeatsTitle({ url, parent, view, content }: TextPage, { texts }: HostModel): boolean {
  if (!parent || !(view || url.key.startsWith(parent.url.key))) return false;
  return texts.shown.has(mix(parent.url.id, content.fingerprints.outline[0] ?? 0));
}

/** Where addresses vary so much that no pattern gathers evidence, the folder or script does. */
function lookInSection(state: State, page: TextPage, host: HostModel): void {
  const { url, content } = page;
  const { fresh, words, source } = content;
  if (!(source || url.repeats || url.dated || page.recombined || repeatsTitle(page, host))) return;
  const id = sectionNoiseId(url);
  const isSlight = fresh.all >= host.settings.payingWords && fresh.all <= words / 2;
  if (!isSlight || fresh.headings > 0 || host.noiseMasks.noise.get(id)) return;
  if (!REFETCHED_SLIGHT_PAGES.includes(state.slightPages.increment(id))) return;
  refetch(host, id, page, (noise) => {
    if (!noise) return;
    host.noiseMasks.noise.edit(id, noise);
    host.parameters.discountNoise();
  });
}

/** Fetches a page again to find what changes by itself, since a random quotation makes every copy look novel. */
export function noise(): TrapDetector<State> {
  // One cache for the whole crawl, so that its size does not grow with the number of hosts.
  const recent: RecentPages = new LRUCache({
    max: MAX_RECENT.pages,
    maxSize: MAX_RECENT.blocks,
    sizeCalculation: (page) => page.fingerprints.blocks.length,
  });
  return {
    name: 'noise',
    setting: 'noise',
    initial: (tables) => new State(tables),
    observe(state, page, host) {
      if (!hasText(page) || page.verdict.exclude?.reason === 'soft-404') return;
      const { url, content } = page;
      if (content.copyOf || content.masked || isStaticFile(page)) return;
      recent.set(url.id, { url, fingerprints: content.fingerprints });
      if (page.view || !isLookAlike(state, page, host)) return lookInSection(state, page, host);
      refetch(host, url.patternId, page, (found) => {
        state.refetches.increment(0);
        if (!found) return;
        for (const id of [url.patternId, sectionNoiseId(url)]) host.noiseMasks.noise.edit(id, found);
        host.parameters.discountNoise();
        reviewRecent(recent, url.patternId, host);
      });
    },
  };
}
