import { LRUCache } from 'lru-cache';
import { blockHashesOfBody } from '../../page/content/content.ts';
import { learnTemplate, MIN_TEMPLATE_PAGES, type Template } from '../../page/content/template.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { decompress } from '../../util/compression.ts';
import type { ContentSource } from './storage.ts';

const MAX_SAMPLE_PAGES = 20;
const MAX_SAMPLE_PAGE_BYTES = 512 * 1024;
const MAX_CACHED_HASHES = 2_000_000;
/** A crawl may be running, so a sample is drawn again once this many times as long has passed as the last took. */
const REDRAW_FACTOR = 200;

type Views = ContentSource['views'];

interface Learnt {
  template: Template;
  /** The fetches that it was learnt from. */
  sample: string;
  validUntil: number;
}

/** For each open crawl, by host. */
const known = new WeakMap<Views, LRUCache<string, Learnt>>();

function cacheOf(views: Views): LRUCache<string, Learnt> {
  const sizeCalculation = ({ template }: Learnt): number => template.size + MAX_SAMPLE_PAGES;
  const cache = known.get(views) ?? new LRUCache<string, Learnt>({ maxSize: MAX_CACHED_HASHES, sizeCalculation });
  known.set(views, cache);
  return cache;
}

async function learn(views: Views, sample: { id: number }[]): Promise<Template> {
  const pages: Set<number>[] = [];
  for (const { id } of sample.length >= MIN_TEMPLATE_PAGES ? sample : []) {
    const capture = await views.capture(id);
    const hashes = capture && blockHashesOfBody({ ...capture, body: decompress(capture.packed) });
    if (hashes) pages.push(hashes);
  }
  return learnTemplate(pages);
}

/** What the site of this address repeats, learnt from a sample of its stored pages. */
export async function templateOf(views: Views, url: string): Promise<Template> {
  const [cache, host, start] = [cacheOf(views), hostnameOf(url), performance.now()];
  const before = cache.get(host);
  if (before && start < before.validUntil) return before.template;
  const pages = await views.samplePages(host, MAX_SAMPLE_PAGE_BYTES, MAX_SAMPLE_PAGES);
  const sample = pages.map(({ fetch }) => fetch).join();
  const template = before?.sample === sample ? before.template : await learn(views, pages);
  const now = performance.now();
  cache.set(host, { template, sample, validUntil: now + REDRAW_FACTOR * (now - start) });
  return template;
}
