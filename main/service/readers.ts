import type { Policy } from '../crawl/admission/policy.ts';
import type { CrawlHome } from '../store/crawl-home.ts';
import type { Homes } from '../store/homes.ts';
import type { Library } from '../store/library.ts';
import type { StoreReader } from '../store/store.ts';
import { loadPolicy, policyStamp } from './saved-policy.ts';

export interface ReadCrawl extends Pick<StoreReader, 'views' | 'search'> {
  home: CrawlHome;
  /** As the files have it now, whatever the rows say. */
  policy: Policy;
}

interface LoadedPolicy {
  stamp: string;
  /** Where the roots were known to redirect to. */
  redirects: string;
  policy: Policy;
}

interface Entry {
  reader: Promise<StoreReader>;
  storeStamp: string;
  policy?: LoadedPolicy;
}

async function openReader(home: CrawlHome): Promise<StoreReader> {
  await home.readConfig();
  return home.openReader();
}

/** Read-only connections to crawls, kept open from one query to the next. */
export class Readers {
  private readonly entries = new Map<string, Entry>();

  constructor(
    readonly library: Library,
    readonly homes: Homes,
  ) {}

  async read<Result>(crawl: string, work: (crawl: ReadCrawl) => Promise<Result>): Promise<Result> {
    const home = this.homes.of(crawl);
    try {
      return await work(await this.open(home));
    } catch (error) {
      throw home.explain(error);
    }
  }

  /** Lets go of a crawl's files. */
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

  private async open(home: CrawlHome): Promise<ReadCrawl> {
    const storeStamp = await home.storeStamp();
    let entry = this.entries.get(home.id);
    if (entry?.storeStamp !== storeStamp) {
      void this.forget(home.id);
      this.entries.set(home.id, (entry = { reader: openReader(home), storeStamp }));
    }
    const { views, search } = await entry.reader.catch((error: unknown) => {
      this.entries.delete(home.id);
      throw error;
    });
    const stamp = await policyStamp(home, this.library);
    if (entry.policy?.stamp !== stamp) {
      // Thousands of roots take long to read, so their territory is kept through a change of rules.
      const redirects = JSON.stringify((await views.roots()).filter(({ target }) => target !== null));
      const before = entry.policy?.redirects === redirects ? entry.policy.policy : undefined;
      entry.policy = { stamp, redirects, policy: await loadPolicy(home, this.library, views, before) };
    }
    return { home, views, search, policy: entry.policy.policy };
  }
}
