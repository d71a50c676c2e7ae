import type { CrawlSummary } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';

/** What one request to the routes without a token searches. */
export interface Coverage {
  /** Undefined for the whole library. */
  crawl: string | undefined;
  name: string | undefined;
  /** The crawls that the reader may choose from. There are none unless the whole library is served. */
  choices: CrawlSummary[];
}

/** Decided afresh for each request, since crawls come and go while the gateway runs. `crawls` is newest first. */
export function coverageOf(
  crawls: CrawlSummary[],
  served: { crawl: string | undefined; followsLatest: boolean },
  chosen: string | undefined,
): Coverage {
  const readable = crawls.filter(({ status }) => status !== null);
  const choices = served.crawl === undefined ? readable : [];
  const crawl = served.followsLatest ? readable[0]?.id : (served.crawl ?? chosen);
  const name = crawls.find(({ id }) => id === crawl)?.name;
  // With no token, a request must not open a folder of its own choosing.
  if (served.crawl === undefined && chosen !== undefined && name === undefined)
    throw new CrawldeckError('no-such-crawl');
  return { crawl, name, choices };
}
