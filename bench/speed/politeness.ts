import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveGeneratedWeb, type WebRequest } from '../support/generated-web.ts';
import { crawldeckCommand, inScratch, rounded, timed } from '../support/timed.ts';

const HOSTS = 200;
const ANSWER_MS = 50;
const SLOW_ANSWER_MS = 3000;

/** Requests a second of all hosts but the first, over the middle of the crawl, when every host has work. */
function steadyRate(log: WebRequest[]) {
  const times = log.filter(({ host }) => host > 0).map(({ at }) => at);
  const [first, last] = [Math.floor(times.length * 0.2), Math.floor(times.length * 0.8)];
  return ((last - first) * 1000) / (times[last]! - times[first]!);
}

async function measure(options: string[], pagesPerHost: number, slowHost: boolean) {
  const answerMs = (host: number) => (slowHost && host === 0 ? SLOW_ANSWER_MS : ANSWER_MS);
  const web = await serveGeneratedWeb({ hosts: HOSTS, pagesPerHost: 1000, answerMs });
  try {
    await inScratch((scratch) => {
      writeFileSync(join(scratch, 'roots.txt'), web.roots.join('\n'));
      const budget = ['--max-pages', `${HOSTS * pagesPerHost}`];
      return timed(crawldeckCommand('crawl', '--seeds', 'roots.txt', '--data', 'crawl', ...budget, ...options), {
        cwd: scratch,
      });
    });
    return steadyRate(web.log);
  } finally {
    await web.close();
  }
}

/** Compares a polite crawl of many hosts with the highest rate that the delay and the machine allow. */
export async function measurePoliteness() {
  const machineRate = await measure(['--delay', '0'], 40, false);
  const cases = [
    { name: 'delay 1000 ms (the default)', options: ['--delay', '1000'], gapMs: 1000, pages: 15, slowHost: false },
    { name: 'the same, one host taking 3 s', options: ['--delay', '1000'], gapMs: 1000, pages: 15, slowHost: true },
    { name: 'delay 100 ms (the default on loopback)', options: [], gapMs: 100, pages: 40, slowHost: false },
  ];
  const table: Record<string, object> = {};
  for (const { name, options, gapMs, pages, slowHost } of cases) {
    const possible = Math.min(((HOSTS - 1) * 1000) / gapMs, machineRate);
    const rate = await measure(options, pages, slowHost);
    table[name] = { 'pages/s': rounded(rate), possible: rounded(possible), '%': rounded((100 * rate) / possible) };
  }
  console.log(
    `\n${HOSTS} hosts that answer in ${ANSWER_MS} ms, default concurrency; ${Math.round(machineRate)} pages/s with no delay`,
  );
  console.table(table);
}
