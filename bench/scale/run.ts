// `npm run bench:scale [-- PAGES... --keep DIR]`: rate, memory and answer times of a small and a large crawl.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Status } from '../../shared/progress.ts';
import { crawldeck } from '../sites/measure.ts';
import { serveGeneratedWeb } from '../support/generated-web.ts';
import { crawldeckCommand, folderBytes, inScratch, rounded, timed } from '../support/timed.ts';
import { Growth } from './growth.ts';
import { measureResponseTimes } from './response-times.ts';

/** Each host is a listening socket, and a process may seldom open many more. */
const MOST_HOSTS = 10_000;

/** Each page brings ten new URLs, and there is a host for every ten pages. */
async function measure(pages: number, scratch: string, keep?: string) {
  const web = await serveGeneratedWeb({ hosts: Math.min(pages / 10, MOST_HOSTS), pagesPerHost: 1_000_000 });
  const [roots, data] = [join(scratch, 'roots.txt'), join(scratch, 'crawl')];
  try {
    writeFileSync(roots, web.roots.join('\n'));
    const growth = new Growth(pages);
    const cost = await timed(
      crawldeckCommand('crawl', '--seeds', roots, '--data', data, '--delay', '0', '--max-pages', `${pages}`),
      { watch: (soFar) => growth.note(web.log.length - web.origins.length, soFar) },
    );
    growth.end(cost);
    const { counts } = await crawldeck<Status>('status', '--data', data);
    if (keep) cpSync(data, join(keep, `${pages}`), { recursive: true });
    const size = {
      Hosts: web.origins.length,
      'Pages indexed': counts.indexed,
      'URLs known': Object.values(counts).reduce((sum, count) => sum + count),
      'Pages a second': Math.round(pages / cost.seconds),
      'CPU ms a page': rounded((cost.cpuSeconds * 1000) / pages, 2),
      'Peak MB': Math.round(cost.peakMb),
      'Folder MB': Math.round(folderBytes(data) / 1e6),
    };
    const times = Object.entries(await measureResponseTimes(data, join(scratch, 'library'), web));
    return { ...size, ...Object.fromEntries(times.map(([name, ms]) => [`${name}, ms`, Math.round(ms)])) };
  } finally {
    await web.close();
  }
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { keep: { type: 'string' } } });
const table: Record<string, Record<string, number>> = {};
for (const pages of positionals.length > 0 ? positionals.map(Number) : [10_000, 100_000]) {
  const figures = await inScratch((scratch) => measure(pages, scratch, values.keep));
  for (const [name, figure] of Object.entries(figures)) (table[name] ??= {})[`${pages} pages`] = figure;
}
console.table(table);
