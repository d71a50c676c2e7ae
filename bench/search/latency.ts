import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DOMAIN, hostOf, pageAt, randomFrom, rootsAt, textOf, wordBetween } from './corpus.ts';
import { report } from './figure.ts';
import { crawl, run, servePages, start, withSearch, type Ask } from './product.ts';

const PAGES = 100_000;
const ORDINARY_MS = 50;
const COMMON_MS = 250;
const FIRST_MS = 300;
/** The gateway loads its table of pages while a person opens it and types. */
const TYPING_MS = 2000;

/** Each kind of query, with how many of it are asked. No query is asked twice. */
export function queriesFrom(seed: number) {
  const random = randomFrom(seed);
  const page = () => textOf(Math.floor(random() * 50_000));
  const word = () => wordBetween(random, 100, 50_000);
  const common = (count: number) => Array.from({ length: count }, () => wordBetween(random, 0, 40)).join(' ');
  const passage = (length: number) => page().paragraphs[0]!.slice(0, length).join(' ');
  const kinds: Record<string, [number, () => string]> = {
    word: [100, word],
    'two words': [100, () => `${word()} ${word()}`],
    title: [60, () => page().title.slice(0, 3).join(' ')],
    question: [30, () => passage(8)],
    phrase: [30, () => `"${page().title.slice(0, 2).join(' ')}"`],
    prefix: [20, () => `${word().slice(0, 4)}*`],
    operators: [30, () => `${word()} OR ${word()} -${word()} site:${hostOf(Math.floor(random() * 50))}`],
    misspelt: [30, () => word().replace(/(?<=^...)./, 'x')],
    'common words': [45, () => common(1 + Math.floor(random() * 3))],
    'common phrase': [15, () => `"${common(2)}"`],
  };
  return Object.entries(kinds).flatMap(([kind, [count, make]]) =>
    Array.from({ length: count }, () => ({ kind, query: make() })),
  );
}

const percentile = (times: number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]!;

async function measure(ask: Ask, when: string, seed: number, allowance: number) {
  const times = new Map<string, number[]>();
  for (const { kind, query } of queriesFrom(seed)) {
    const began = performance.now();
    await ask(query);
    times.set(kind, [...(times.get(kind) ?? []), performance.now() - began]);
  }
  const spread = (ms: number[]) => `${percentile(ms, 0.5).toFixed(0)} / ${percentile(ms, 0.95).toFixed(0)} ms`;
  for (const [kind, ms] of times) report(`  ${kind}`, spread(ms));
  for (const common of [false, true]) {
    const ms = [...times].flatMap(([kind, some]) => (kind.startsWith('common') === common ? some : []));
    const limit = allowance * (common ? COMMON_MS : ORDINARY_MS);
    const name = `${common ? 'Very common words' : 'Ordinary queries'}, ${when}: median / 95th`;
    report(name, spread(ms), { text: `under ${limit} ms`, met: percentile(ms, 0.95) < limit });
  }
}

async function measureFirst(ask: Ask, afterMs: number) {
  await sleep(afterMs);
  const began = performance.now();
  await ask('the');
  const ms = performance.now() - began;
  const target = { text: `under ${FIRST_MS} ms`, met: ms < FIRST_MS };
  report(`First query, ${afterMs / 1000} s after opening`, `${ms.toFixed(0)} ms`, target);
}

/** A folder from an earlier run is used again, and grows by what is crawled while it is measured. */
export async function benchLatency(folder: string, size = PAGES) {
  const saved = join(folder, 'crawl.json');
  const port = existsSync(saved) ? Number(/\.test:(\d+)/.exec(readFileSync(saved, 'utf8'))![1]) : 0;
  const site = await servePages(pageAt, port);
  try {
    // The corpus has a page for every number, which probes would rightly take for a trap.
    const options = [
      '--resolve',
      `*.${DOMAIN}:127.0.0.1`,
      '--trap',
      'probes=off',
      '--per-address',
      '32',
      '--max-pages',
      `${size}`,
    ];
    const pages = port ? await run('status', '--data', folder) : await crawl(folder, ...rootsAt(site.port), ...options);
    report('Pages in the index', `${pages}`, { text: `at least ${PAGES}`, met: pages >= 0.999 * PAGES });
    await withSearch(folder, (ask) => measureFirst(ask, 0));
    await withSearch(folder, async (ask) => {
      await measureFirst(ask, TYPING_MS);
      await measure(ask, 'at rest', 1, 1);
      const resumed = start('resume', '--data', folder, '--max-pages', `${10 * size}`);
      try {
        await sleep(3000);
        await measure(ask, 'during a crawl', 2, 2);
      } finally {
        await resumed.stop();
      }
      const added = (await run('status', '--data', folder)) - pages;
      report('Pages indexed meanwhile', `${added}`, { text: 'some', met: added > 0 });
    });
  } finally {
    site.close();
  }
}
