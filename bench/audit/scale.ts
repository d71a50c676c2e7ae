// `npx tsx bench/audit/scale.ts [PAGES...]`, after a build: the CPU time of a first report on generated sites.
import { serveGeneratedWeb } from '../support/generated-web.ts';
import { crawldeckCommand, inScratch, rounded, timed } from '../support/timed.ts';

const given = process.argv.slice(2).map(Number);

for (const pages of given.length > 0 ? given : [1, 1000, 10_000, 100_000])
  await inScratch(async (data) => {
    const web = await serveGeneratedWeb({ hosts: 1, pagesPerHost: pages, copyEvery: 20 });
    const run = (...args: string[]) => timed(crawldeckCommand(...args, '--data', data));
    const crawl = await run('crawl', web.origins[0]!, '--delay', '0').finally(web.close);
    const { cpuSeconds, peakMb } = await run('report');
    console.log(
      `${pages} pages: crawl ${rounded(crawl.cpuSeconds)} s, report ${rounded(cpuSeconds)} s, ${rounded(peakMb, 0)} MB`,
    );
  });
