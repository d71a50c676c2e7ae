// npm run bench:cluster [-- scaling|delays|cost|ranking] [--pages N] [--profile]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { createService } from '../../main/service/service.ts';
import { serviceOver, type Service } from '../../shared/commands.ts';
import { noConformanceData } from '../../test/support/conformance.ts';
import { startPostgres } from '../../test/support/postgres.ts';
import { cranfield, ndcgAt10 } from '../search/collections.ts';
import { report } from '../search/figure.ts';
import { crawl, servePages } from '../search/product.ts';
import { serveGeneratedWeb } from '../support/generated-web.ts';
import { inScratch, median } from '../support/timed.ts';
import { measureCost } from './cost.ts';
import { startWorkers } from './workers.ts';

const HOSTS = 200;
const CONCURRENCY = 4;
const ANSWER_MS = 400;
const WARM_UP_MS = 15_000;
const WINDOW_MS = 20_000;
const DELAY_MS = 1000;
const BLOCKS = 9;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { pages: { type: 'string', default: '10000' }, profile: { type: 'boolean', default: false } },
});
// Every commit reaches the disk, as on a real server.
const postgres = await startPostgres({ shared_buffers: '512MB', shared_preload_libraries: 'pg_stat_statements' });

function withService<Result>(work: (service: Service, scratch: string) => Promise<Result>) {
  return inScratch(async (scratch) => {
    const { dispatch, close } = createService({ library: scratch });
    return work(serviceOver(dispatch), scratch).finally(close);
  });
}

/** From a process that is no worker, as the app would. */
function timeBlocks(crawl: string) {
  return withService(async (service) => {
    const times = [];
    for (let n = 0; n < BLOCKS; n++) {
      const started = performance.now();
      await service.block({ crawl, rule: `*/section-${n}/*` });
      times.push(Math.round(performance.now() - started));
    }
    const text = 'the median within a second';
    report('  block, until it returns', `${median(times)} ms, at most ${Math.max(...times)}`, {
      text,
      met: median(times) <= 1000,
    });
  });
}

/** Pages a second in the servers' log, once the hosts have been shared out. */
async function steadyRate(workers: number, afterwards?: (store: string) => Promise<void>) {
  const web = await serveGeneratedWeb({ hosts: HOSTS, pagesPerHost: 1000, answerMs: () => ANSWER_MS });
  web.interfere = ({ url }, response) => url === '/robots.txt' && Boolean(response.writeHead(404).end());
  const cluster = await startWorkers(
    postgres,
    workers,
    ...web.roots,
    '--delay',
    '0',
    '--concurrency',
    `${CONCURRENCY}`,
  );
  await cluster.everyoneAtWork();
  await sleep(WARM_UP_MS);
  const from = performance.now();
  await sleep(WINDOW_MS);
  const rate = (web.log.filter(({ at }) => at >= from && at < from + WINDOW_MS).length * 1000) / WINDOW_MS;
  report(`  ${workers} worker${workers > 1 ? 's' : ''}`, `${rate.toFixed(1)} pages/s`);
  await afterwards?.(cluster.store);
  await cluster.stop();
  await web.close();
  return rate;
}

async function scaling() {
  console.log(`\n${HOSTS} hosts that answer in ${ANSWER_MS} ms, ${CONCURRENCY} requests in flight for each worker`);
  const one = await steadyRate(1);
  const gain = (await steadyRate(4, timeBlocks)) / one;
  report('  Four against one', `${gain.toFixed(2)} times`, { text: 'at least 3.2', met: gain >= 3.2 });
}

async function delays() {
  console.log(`\nFour workers, three of them joining late, on ${HOSTS} hosts with a delay of ${DELAY_MS} ms`);
  const pagesPerHost = 12;
  // Each host also has one copy.
  const web = await serveGeneratedWeb({ hosts: HOSTS, pagesPerHost, copyEvery: pagesPerHost });
  const cluster = await startWorkers(postgres, 4, ...web.roots, '--delay', `${DELAY_MS}`);
  await cluster.finished().finally(web.close);
  const pages = web.log.filter(({ status }) => status === 200).map(({ host, path }) => `${host} ${path}`);
  const met = pages.length === HOSTS * (pagesPerHost + 1) && new Set(pages).size === pages.length;
  report('  Requests for pages', `${pages.length} for ${new Set(pages).size}`, { text: 'every page once', met });
  const last = new Map<number, number>();
  let minGap = Infinity;
  for (const { host, at } of web.log) {
    minGap = Math.min(minGap, at - (last.get(host) ?? -Infinity));
    last.set(host, at);
  }
  const [{ handovers }] = await cluster.query('SELECT sum(epoch - 1) AS handovers FROM leases');
  report('  Hosts handed over', handovers);
  report('  Least gap at a host', `${minGap.toFixed(0)} ms`, {
    text: 'the delay, less 5% for the log',
    met: minGap >= DELAY_MS * 0.95,
  });
}

async function ranking() {
  if (noConformanceData) return report('\nCranfield', 'skipped: its data is not here');
  const { pages, queries } = cranfield();
  const site = await servePages((path) => pages[path]);
  await withService(async (service, scratch) => {
    async function ndcg(name: string, crawl: string) {
      const [scores, times] = [[], []] as [number[], number[]];
      for (const { text, relevant } of queries) {
        const started = performance.now();
        const { results } = await service.search({ crawl, query: text });
        times.push(performance.now() - started);
        scores.push(
          ndcgAt10(
            results.map(({ url }) => new URL(url).pathname),
            relevant,
          ),
        );
      }
      const mean = scores.reduce((a, b) => a + b) / scores.length;
      report(`  ${name}`, `${mean.toFixed(4)}, ${median(times).toFixed(0)} ms a query`);
      return mean;
    }
    console.log(`\nCranfield, nDCG@10 over ${queries.length} queries`);
    await crawl(`${scratch}/crawl`, site.root);
    const cluster = await startWorkers(postgres, 1, site.root, '--delay', '0');
    await cluster.finished();
    const difference = Math.abs((await ndcg('SQLite', `${scratch}/crawl`)) - (await ndcg('PostgreSQL', cluster.store)));
    report('  Difference', difference.toFixed(4), { text: 'at most 0.01', met: difference <= 0.01 });
  }).finally(site.close);
}

const parts = { scaling, delays, cost: () => measureCost(postgres, Number(values.pages), values.profile), ranking };
try {
  const unknown = positionals.find((name) => !(name in parts));
  if (unknown) throw new Error(`There is no part "${unknown}"; choose from ${Object.keys(parts).join(', ')}.`);
  for (const [name, part] of Object.entries(parts))
    if (positionals.length === 0 || positionals.includes(name)) await part();
} finally {
  await postgres.close();
}
