import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { decompress } from '../../util/compression.ts';
import { inSlices, Pacer } from '../pacer.ts';
import type { SiteUrl } from './site-url.ts';
import type { ReportSource } from '../source.ts';
import { FACTS_VERSION, type PageFacts } from '../pages/facts.ts';
import { readFacts } from '../pages/read-facts.ts';

const BODIES_PER_READ = 20;
const PAGES_PER_PART = 2000;
/** Less HTML than this is read again in about a second, which is not worth a file. */
const MIN_SAVED_BYTES = 20 * 2 ** 20;

type Entry = [key: number, facts: PageFacts | null];

/** The facts of each stored page, read once. A large site's are saved, for the next process that is asked. */
export class FactsCache {
  private facts: Map<number, PageFacts | null> | null = null;
  private used = new Set<number>();
  private unsavedBytes = 0;

  /** Gives each of the URLs that has a stored body its `facts`. */
  async fill(source: ReportSource, urls: Iterable<SiteUrl>): Promise<void> {
    const known = (this.facts ??= await this.load(source));
    const pages = [...urls].filter(({ version }) => version?.factsKey);
    const unread = pages.filter(({ version }) => !known.has(version?.factsKey ?? 0));
    const pacer = new Pacer();
    for (const slice of inSlices(unread, BODIES_PER_READ)) {
      const bodies = await source.views.audit.bodies(slice.map(({ version }) => version?.fetchId ?? 0));
      for (const { key, url, version } of slice) {
        const stored = bodies.find(({ fetchId }) => fetchId === version?.fetchId);
        if (!stored || !version?.factsKey) continue;
        const body = decompress(stored.packed);
        known.set(version.factsKey, readFacts({ key, href: url }, stored.headers, body, stored.isDom));
        this.unsavedBytes += body.length;
        await pacer.pause();
      }
    }
    for (const page of pages) {
      page.facts = known.get(page.version?.factsKey ?? 0) ?? null;
      this.used.add(page.version?.factsKey ?? 0);
    }
  }

  /** Forgets the versions that nothing has asked for since the last call, and saves the rest. */
  async settle({ cache }: ReportSource): Promise<void> {
    const { facts, used } = this;
    this.used = new Set();
    if (!facts) return;
    for (const key of facts.keys()) if (!used.has(key)) facts.delete(key);
    // A running crawl is asked again and again, and must not have all its facts written each time.
    if (!cache || this.unsavedBytes < Math.max(MIN_SAVED_BYTES, facts.size * 2000)) return;
    this.unsavedBytes = 0;
    const parts: Uint8Array[] = [];
    for (const entries of inSlices([...facts], PAGES_PER_PART))
      parts.push(await promisify(gzip)(JSON.stringify([FACTS_VERSION, entries]), { level: 1 }));
    // A crawl on a read-only disk still has a report.
    await cache.writeReportCache(parts).catch(() => undefined);
  }

  private async load({ cache }: ReportSource): Promise<Map<number, PageFacts | null>> {
    const facts = new Map<number, PageFacts | null>();
    try {
      for (const part of (await cache?.readReportCache()) ?? []) {
        const [version, entries] = JSON.parse(String(await promisify(gunzip)(part))) as [number, Entry[]];
        if (version === FACTS_VERSION) for (const entry of entries) facts.set(...entry);
      }
    } catch {
      // What is damaged is read from the pages again.
    }
    return facts;
  }
}
