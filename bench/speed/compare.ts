import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderBytes, inScratch, median, rounded, type Cost } from '../support/timed.ts';
import { crawlers, MAY_MISS_PAGES } from './crawlers.ts';

export interface Scenario {
  name: string;
  roots: string[];
  concurrency: number;
  /** The HTML pages that the server has sent since it was last asked, with their sizes. */
  takePages(): Map<string, number>;
}

interface Run extends Cost {
  pages: Map<string, number>;
  storedBytes: number;
}

function runOnce(scenario: Scenario, name: string): Promise<Run> {
  return inScratch(async (scratch) => {
    const [roots, folder] = [join(scratch, 'roots.txt'), join(scratch, 'crawl')];
    writeFileSync(roots, scenario.roots.join('\n') + '\n');
    const cost = await crawlers[name]!({ roots, folder, concurrency: scenario.concurrency });
    return { ...cost, pages: scenario.takePages(), storedBytes: name === 'Crawldeck' ? folderBytes(folder) : 0 };
  });
}

/** Runs the crawlers one after another, `rounds` times, and prints their medians. */
export async function compareCrawlers(scenario: Scenario, names: string[], rounds: number) {
  const runs = new Map(names.map((name) => [name, [] as Run[]]));
  for (let round = 0; round < rounds; round++)
    for (const name of names) runs.get(name)!.push(await runOnce(scenario, name));

  const everyPage = new Set([...runs.values()].flat().flatMap(({ pages }) => [...pages.keys()]));
  const medianOf = (name: string, of: (run: Run) => number) => median(runs.get(name)!.map(of));
  const medianCost = (name: string, cost: keyof Cost) => medianOf(name, (run) => run[cost]);
  const rate = (name: string) => medianOf(name, ({ pages, seconds }) => pages.size / seconds);
  const missedBy = (name: string) =>
    [...everyPage].filter((page) => runs.get(name)!.some(({ pages }) => !pages.has(page)));
  const rows = names.map((name) => [
    name,
    {
      pages: medianOf(name, ({ pages }) => pages.size),
      missed: missedBy(name).length,
      'wall s': rounded(medianCost(name, 'seconds'), 2),
      'CPU s': rounded(medianCost(name, 'cpuSeconds'), 2),
      'peak MB': Math.round(medianCost(name, 'peakMb')),
      'pages/s': Math.round(rate(name)),
      'Crawldeck is ×': missedBy(name).length > 0 ? 'not comparable' : rounded(rate('Crawldeck') / rate(name), 2),
    },
  ]);
  console.log(`\n${scenario.name}, concurrency ${scenario.concurrency}, median of ${rounds}`);
  console.table(Object.fromEntries(rows));
  for (const name of names.filter((name) => missedBy(name).length > 0)) {
    console.error(`${name} missed ${missedBy(name).slice(0, 5).join(' ')}`);
    if (!MAY_MISS_PAGES.includes(name)) process.exitCode = 1;
  }
  const { pages, storedBytes } = runs.get('Crawldeck')![0]!;
  return { storedBytes, htmlBytes: [...pages.values()].reduce((sum, bytes) => sum + bytes, 0) };
}
