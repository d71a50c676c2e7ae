import type { Policy } from '../../crawl/admission/policy.ts';
import type { CrawlLocation } from '../../store/crawl-location.ts';
import type { StoreReader } from '../../store/interfaces/store.ts';
import type { Library } from '../../store/library.ts';
import type { Locations } from '../../store/locations.ts';
import { loadPolicy, policyStamp } from '../input/saved-policy.ts';

export interface OpenCrawl extends Pick<StoreReader, 'views' | 'search'> {
  location: CrawlLocation;
  /** As it is saved now. The stored URLs may not have been reconciled with it yet. */
  policy: Policy;
}

/** What a reader and a writer both have. */
export type CrawlView = Pick<OpenCrawl, 'views' | 'policy'>;

interface LoadedPolicy {
  stamp: string;
  /** The roots' redirects as they were at loading. They are part of the scope. */
  redirects: string;
  policy: Policy;
}

interface Entry {
  reader: Promise<StoreReader>;
  storeStamp: string;
  policy?: LoadedPolicy;
}

async function openReader(location: CrawlLocation): Promise<StoreReader> {
  // Throws a clear error if there is no crawl here.
  await location.readConfig();
  return location.openReader();
}

/** Read-only connections to crawls, kept open from one query to the next. */
export class Readers {
  private readonly entries = new Map<string, Entry>();

  constructor(
    readonly library: Library,
    readonly locations: Locations,
  ) {}

  async read<Result>(crawl: string, work: (crawl: OpenCrawl) => Promise<Result>): Promise<Result> {
    const location = this.locations.of(crawl);
    try {
      return await work(await this.open(location));
    } catch (error) {
      throw location.explain(error);
    }
  }

  /** Closes the connection to a crawl. */
  async forget(crawl: string): Promise<void> {
    const entry = this.entries.get(crawl);
    this.entries.delete(crawl);
    await entry?.reader.then(
      (reader) => reader.close(),
      () => undefined,
    );
  }

  async close(): Promise<void> {
    for (const crawl of this.entries.keys()) await this.forget(crawl);
  }

  private async open(location: CrawlLocation): Promise<OpenCrawl> {
    const storeStamp = await location.storeStamp();
    let entry = this.entries.get(location.id);
    if (entry?.storeStamp !== storeStamp) {
      void this.forget(location.id);
      this.entries.set(location.id, (entry = { reader: openReader(location), storeStamp }));
    }
    const { views, search } = await entry.reader.catch((error: unknown) => {
      this.entries.delete(location.id);
      throw error;
    });
    const stamp = await policyStamp(location, this.library);
    if (entry.policy?.stamp !== stamp) {
      // Thousands of roots take long to read, so the scope is reused when only the rules have changed.
      const redirects = JSON.stringify((await views.roots()).filter(({ target }) => target !== null));
      const before = entry.policy?.redirects === redirects ? entry.policy.policy : undefined;
      entry.policy = { stamp, redirects, policy: await loadPolicy(location, this.library, views, before) };
    }
    return { location, views, search, policy: entry.policy.policy };
  }
}
