// `npm run bench:sites [-- NAME...]`: crawls the real sites to the end, beside wget2.
import { serveRealSites } from '../support/real-sites.ts';
import { inScratch, rounded } from '../support/timed.ts';
import { measureSite } from './measure.ts';

const names = process.argv.slice(2);
const { sites, close } = await serveRealSites();
const table: Record<string, object> = {};

try {
  for (const site of sites.filter(({ name }) => names.length === 0 || names.includes(name))) {
    const found = await inScratch((scratch) => measureSite(site, scratch));
    const faults = { missed: found.missed, 'asked twice': found.repeated, 'sent again': found.sentAgain };
    for (const [fault, paths] of Object.entries(faults).filter(([, paths]) => paths.length > 0)) {
      console.error(`${site.name}, ${fault}: ${paths.slice(0, 10).join(' ')}`);
      process.exitCode = 1;
    }
    table[site.name] = {
      'wget2 pages': found.wgetPages,
      pages: found.pages,
      requests: found.requests,
      indexed: found.status.counts.indexed,
      duplicate: found.status.counts.duplicate,
      held: found.status.counts.held,
      ...Object.fromEntries(Object.entries(faults).map(([fault, paths]) => [fault, paths.length])),
      'crawl s': rounded(found.seconds),
      'recrawl s': rounded(found.recrawlSeconds),
    };
  }
  console.table(table);
} finally {
  await close();
}
