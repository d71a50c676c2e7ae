// npm run bench:search -- [collections] [sites] [spam] [latency] [--corpus FOLDER] [--pages N]
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { noConformanceData } from '../../test/support/conformance.ts';
import { cranfield, korquad, ndcgAt10 } from './collections.ts';
import { percent, report } from './figure.ts';
import { benchLatency } from './latency.ts';
import { crawl, servePages, withSearch, type Ask } from './product.ts';
import { benchRealSites } from './real-sites.ts';
import { IMITATED, SPAM_SITE } from './spam-site.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { corpus: { type: 'string' }, pages: { type: 'string' } },
});
const scratch = mkdtempSync(join(tmpdir(), 'crawldeck-bench-'));
const pathOf = ({ url }: { url: string }) => new URL(url).pathname;

async function crawlAndSearch(name: string, pages: Record<string, string>, work: (ask: Ask) => Promise<void>) {
  const site = await servePages((path) => pages[path]);
  await crawl(join(scratch, name), site.root).finally(site.close);
  await withSearch(join(scratch, name), work);
}

async function benchCollections() {
  if (noConformanceData) return report('Cranfield and KorQuAD', 'skipped: their data is not here');
  for (const { name, pages, queries, target } of [cranfield(), korquad()]) {
    await crawlAndSearch(name, pages, async (ask) => {
      let sum = 0;
      for (const { text, relevant } of queries) sum += ndcgAt10((await ask(text)).results.map(pathOf), relevant);
      const mean = sum / queries.length;
      report(`${name}, nDCG@10 over ${queries.length} queries`, mean.toFixed(4), {
        text: `at least ${target}`,
        met: mean >= target,
      });
    });
  }
}

function benchSpam() {
  const isSpam = (result: { url: string }) => pathOf(result).startsWith('/spam/');
  return crawlAndSearch('spam', SPAM_SITE, async (ask) => {
    let beaten = 0;
    for (const { query, path } of IMITATED) {
      const { results } = await ask(query, { limit: 100 });
      const honest = results.findIndex((result) => pathOf(result) === path);
      if (honest < 0 || results.slice(0, honest).some(isSpam)) beaten++;
    }
    report('Honest pages below their imitators', percent(beaten, IMITATED.length), { text: 'none', met: beaten === 0 });
    const { results } = await ask('site:127.0.0.1', { limit: 1000 });
    const labelled = (some: typeof results) => some.filter((result) => result.spam).length;
    const [spam, honest] = [results.filter(isSpam), results.filter((result) => !isSpam(result))];
    report('Planted spam labelled', percent(labelled(spam), spam.length));
    report('Honest pages and look-alikes labelled', percent(labelled(honest), honest.length), {
      text: 'none',
      met: labelled(honest) === 0,
    });
  });
}

const parts: Record<string, () => Promise<void>> = {
  collections: benchCollections,
  sites: () => benchRealSites(scratch),
  spam: benchSpam,
  latency: () => benchLatency(values.corpus ?? join(scratch, 'corpus'), Number(values.pages) || undefined),
};

try {
  const unknown = positionals.find((name) => !Object.hasOwn(parts, name));
  if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(parts).join(', ')}.`);
  console.log(`Node.js ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
  for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name]!();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
