import { statSync } from 'node:fs';
import { join } from 'node:path';
import { serveRealSites } from '../support/real-sites.ts';
import { percent, report } from './figure.ts';
import { pagefindFirsts } from './pagefind.ts';
import { crawl, withSearch, type Ask } from './product.ts';
import { FRESH, HELD_OUT, TUNING, UNSEEN } from './queries.ts';

function isMeant(url: string | undefined, meant: string) {
  const path = url && new URL(url, 'http://site').pathname.replace(/^\/(?:\w\w-\w\w\/)?|\.html$/g, '');
  return meant.split(' ').includes(path ?? '');
}

/** Spam ranks last, so a site's labelled pages are the end of the list of all its pages. */
async function labelledSpam(ask: Ask) {
  const all = 'site:127.0.0.1';
  const { total } = await ask(all);
  const { results } = await ask(all, { offset: Math.max(0, total - 1000), limit: 1000 });
  return results.filter((result) => result.spam).map((result) => result.url);
}

export async function benchRealSites(scratch: string) {
  const sets = [
    { name: 'tuning', labels: TUNING, asked: 0, ours: 0, pagefind: 0 },
    { name: 'held-out', labels: HELD_OUT, asked: 0, ours: 0, pagefind: 0 },
    { name: 'fresh', labels: FRESH, asked: 0, ours: 0, pagefind: 0 },
    { name: 'unseen', labels: UNSEEN, asked: 0, ours: 0, pagefind: 0 },
  ];
  const totals = { pages: 0, spam: 0 };
  const { sites, close } = await serveRealSites();
  try {
    for (const site of sites) {
      const folder = join(scratch, site.name);
      totals.pages += await crawl(folder, site.root);
      const fetched = site.requests().reduce((sum, { bytes }) => sum + bytes, 0);
      report(
        `${site.name}: database, of the bytes fetched`,
        `${Math.round((100 * statSync(join(folder, 'crawl.db')).size) / fetched)}%`,
      );
      const queries = sets.flatMap(({ labels }) => Object.keys(labels[site.name]!));
      const pagefind = await pagefindFirsts(site.folder, join(scratch, `pagefind-${site.name}`), queries);
      await withSearch(folder, async (ask) => {
        for (const set of sets) {
          for (const [query, meant] of Object.entries(set.labels[site.name]!)) {
            const first = (await ask(query)).results[0]?.url;
            set.asked++;
            if (isMeant(pagefind.get(query), meant)) set.pagefind++;
            if (isMeant(first, meant)) set.ours++;
            else console.log(`  ${set.name} "${query}": ${first} is first, not ${meant}`);
          }
        }
        const spam = await labelledSpam(ask);
        for (const url of spam) console.log(`  labelled spam: ${url}`);
        totals.spam += spam.length;
      });
    }
  } finally {
    await close();
  }
  for (const { name, asked, ours, pagefind } of sets) {
    report(`Meant page first, ${name} queries`, percent(ours, asked), {
      text: 'at least 90%',
      met: ours >= 0.9 * asked,
    });
    report('  Pagefind', percent(pagefind, asked));
  }
  const { spam, pages } = totals;
  report('Real pages labelled spam', percent(spam, pages, 2), { text: 'under 0.5%', met: spam < 0.005 * pages });
}
