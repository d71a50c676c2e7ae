import type { Policy } from '../crawl/admission/policy.ts';
import { CrawlFolder } from '../store/crawl-folder.ts';
import type { Library } from '../store/library.ts';
import type { StoreReader } from '../store/store.ts';
import { loadPolicy, policyStamp } from './saved-policy.ts';

export interface ReadCrawl extends Pick<StoreReader, 'views' | 'search'> {
  folder: CrawlFolder;
  /** As the files have it now, whatever the rows say. */
  policy: Policy;
}

interface Entry {
  reader: StoreReader;
  databaseStamp: string;
  policy?: { stamp: string; policy: Policy };
}

/** Read-only connections to crawls, kept open from one query to the next. */
export class Readers {
  private readonly entries = new Map<string, Entry>();

  constructor(readonly library: Library) {}

  async read<Result>(crawl: string, work: (crawl: ReadCrawl) => Promise<Result>): Promise<Result> {
    const folder = new CrawlFolder(crawl);
    try {
      return await work(await this.open(folder));
    } catch (error) {
      throw folder.explain(error);
    }
  }

  /** Lets go of a crawl's files. */
  async forget(crawl: string): Promise<void> {
    const entry = this.entries.get(crawl);
    this.entries.delete(crawl);
    await entry?.reader.close();
  }

  async close(): Promise<void> {
    for (const crawl of this.entries.keys()) await this.forget(crawl);
  }

  private async open(folder: CrawlFolder): Promise<ReadCrawl> {
    const { databaseStamp } = folder;
    let entry = this.entries.get(folder.path);
    if (entry?.databaseStamp !== databaseStamp) {
      void this.forget(folder.path);
      folder.readConfig();
      this.entries.set(folder.path, (entry = { reader: folder.openReader(), databaseStamp }));
    }
    const { views, search } = entry.reader;
    const stamp = policyStamp(folder, this.library);
    if (entry.policy?.stamp !== stamp) entry.policy = { stamp, policy: await loadPolicy(folder, this.library, views) };
    return { folder, views, search, policy: entry.policy.policy };
  }
}
