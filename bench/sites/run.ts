// `npm run bench:sites [-- NAME...]`: crawls the real sites to the end, beside wget2.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveRealSites } from '../support/real-sites.ts';
import { measureSite } from './measure.ts';

const names = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'crawldeck-sites-'));
const { sites, close } = await serveRealSites();
const table: Record<string, object> = {};

try {
  for (const site of sites.filter(({ name }) => names.length === 0 || names.includes(name))) {
    const found = await measureSite(site, join(scratch, site.name));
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
      'crawl s': Number(found.seconds.toFixed(1)),
      'recrawl s': Number(found.recrawlSeconds.toFixed(1)),
    };
  }
  console.table(table);
} finally {
  await close();
  rmSync(scratch, { recursive: true, force: true });
}
