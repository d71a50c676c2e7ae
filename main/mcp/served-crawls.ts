import type { CrawlSummary, Service } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';

/** The crawls that an assistant may use: the one that the server was started with, or else the library's. */
export class ServedCrawls {
  constructor(
    private readonly service: Service,
    /** The id of the only one. */
    readonly only: string | undefined,
  ) {}

  /** Newest first. Listed afresh each time, since crawls come and go while the server runs. */
  async all(): Promise<CrawlSummary[]> {
    return (await this.service.listCrawls({})).filter(({ id }) => this.only === undefined || id === this.only);
  }

  /** The id for an id or a name, or else the latest crawl's. An assistant must not open a folder of its own choosing. */
  async choose(named: string | undefined): Promise<string> {
    if (named === undefined && this.only !== undefined) return this.only;
    const crawls = await this.all();
    const crawl =
      named === undefined
        ? crawls.find(({ status }) => status !== null)
        : (crawls.find(({ id }) => id === named) ?? crawls.find(({ name }) => name === named));
    if (crawl) return crawl.id;
    if (named === undefined) throw new CrawldeckError('no-crawls-yet');
    const detail = `no crawl that is served has the id or name "${named}"; list_crawls gives them`;
    throw new CrawldeckError('bad-input', { field: 'crawl', detail });
  }

  /** Of the crawls that have met the URL, the latest that fetched it. */
  async holding(url: string, named: string | undefined): Promise<string> {
    if (named !== undefined || this.only !== undefined) return this.choose(named);
    let met: string | undefined;
    for (const { id: crawl, status } of await this.all()) {
      const why = status && (await this.service.why({ crawl, url }));
      if (why?.fetchedAt && why.state !== 'failed') return crawl;
      if (why?.seen) met ??= crawl;
    }
    return met ?? this.choose(undefined);
  }
}
