// Fetches, parses and follows with Crawlee, and keeps nothing. Arguments: a file of roots, the concurrency.
import { readFileSync } from 'node:fs';
import { CheerioCrawler, Configuration, log, LogLevel } from '@crawlee/cheerio';

const roots = readFileSync(process.argv[2], 'utf8').trim().split('\n');
const concurrency = Number(process.argv[3]);
const origins = new Set(roots.map((root) => new URL(root).origin));

log.setLevel(LogLevel.OFF);
const crawler = new CheerioCrawler(
  {
    // Left to scale itself up, it would spend most of a short crawl below the given concurrency.
    minConcurrency: concurrency,
    maxConcurrency: concurrency,
    useSessionPool: false,
    requestHandler: ({ enqueueLinks }) =>
      enqueueLinks({
        strategy: 'all',
        transformRequestFunction: (request) => origins.has(new URL(request.url).origin) && request,
      }),
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run(roots);
