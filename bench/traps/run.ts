// `npm run bench:traps [-- --seeds 1-5 --simulate NAME...]`: crawls generated traps and look-alikes, counted by their server.
// Then the real applications that are installed; the NAME `applications` stands for all of them.
import { parseArgs } from 'node:util';
import { missingPackages } from '../../scripts/system-packages.js';
import { allSitesFor, kindOf, singleHostSitesFor } from './all-sites.ts';
import { applications } from './apps/list.ts';
import { measure, meetsTargets, missingFor } from './apps/measure.ts';
import { crawlSite } from './crawl.ts';
import { crawlDokuWiki, MAX_OTHER_REQUESTS } from './dokuwiki.ts';
import { badRulesOf, detectionsIn, missesOf } from './misses.ts';
import { range } from './random.ts';
import { simulateSite } from './simulate.ts';

const { values, positionals: names } = parseArgs({
  options: { seeds: { type: 'string', default: '1-3' }, simulate: { type: 'boolean' } },
  allowPositionals: true,
});
const [first = 1, last = first] = values.seeds.split('-').map(Number);
const isWanted = (kind: string) => names.length === 0 || names.includes(kind);
const sitesFor = values.simulate ? singleHostSitesFor : allSitesFor;

const blankRow = () => ({ shapes: 0, real: 0, reached: 0, wasted: 0, 'longest waste': 0, 'most detections': 0 });
const table: Record<string, ReturnType<typeof blankRow>> = {};
const sites = { crawled: 0, missed: 0, incomplete: 0 };

for (const seed of range(last - first + 1, first)) {
  for (const site of sitesFor(seed).filter((site) => isWanted(kindOf(site)))) {
    const { counts, traps } = await (values.simulate ? simulateSite : crawlSite)(site);
    const misses = [...missesOf(site, counts.queued), ...badRulesOf(site, traps)];
    for (const miss of misses) console.error(`seed ${seed}, ${site.name}: ${miss}`);
    sites.crawled++;
    if (misses.length > 0) sites.missed++;
    if (site.tallies.some(({ real, reached }) => reached.size < real)) sites.incomplete++;
    for (const tally of site.tallies) {
      const row = (table[tally.name] ??= blankRow());
      row.shapes++;
      row.real += tally.real;
      row.reached += tally.reached.size;
      row.wasted += tally.wasted;
      row['longest waste'] = Math.max(row['longest waste'], tally.longestRun);
      row['most detections'] = Math.max(row['most detections'], detectionsIn(site, tally, traps).length);
    }
  }
}
console.table(table);
console.log(`${sites.crawled} sites: ${sites.missed} miss a target, of which ${sites.incomplete} lose a real page`);
if (sites.missed > 0) process.exitCode = 1;

const wantsDokuWiki = isWanted('dokuwiki') && !values.simulate;
if (wantsDokuWiki && missingPackages(['dokuwiki', 'php-cli']).length > 0) {
  console.error('DokuWiki is left out: install the Debian packages dokuwiki and php-cli.');
} else if (wantsDokuWiki) {
  for (const [rewritten, sentences] of Object.entries({ sentence: 1, paragraph: 6 })) {
    const { reached, pages, others } = await crawlDokuWiki({}, sentences);
    console.log(`DokuWiki, a ${rewritten} rewritten: ${reached} of ${pages} pages, ${others} other requests`);
    if (reached < pages || others > MAX_OTHER_REQUESTS) process.exitCode = 1;
  }
}

const measured: Record<string, Awaited<ReturnType<typeof measure>>> = {};
for (const [name, application] of Object.entries(values.simulate ? {} : applications)) {
  if (!isWanted(name) && !isWanted('applications')) continue;
  const missing = missingFor(application);
  if (missing.length > 0) console.error(`${name} is left out: install ${missing.join(', ')}.`);
  else measured[name] = await measure(application);
}
if (Object.keys(measured).length > 0) console.table(measured);
if (!Object.values(measured).every(meetsTargets)) process.exitCode = 1;
