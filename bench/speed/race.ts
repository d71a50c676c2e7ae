import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderBytes, inScratch, median, rounded, type Cost } from '../support/timed.ts';
import { crawlers } from './crawlers.ts';

export interface Course {
  name: string;
  roots: string[];
  concurrency: number;
  /** The HTML pages that the server has sent since it was last asked, with their sizes. */
  takePages(): Map<string, number>;
}

interface Lap extends Cost {
  pages: Map<string, number>;
  storedBytes: number;
}

function lap(course: Course, name: string): Promise<Lap> {
  return inScratch(async (scratch) => {
    const [roots, folder] = [join(scratch, 'roots.txt'), join(scratch, 'crawl')];
    writeFileSync(roots, course.roots.join('\n') + '\n');
    const cost = await crawlers[name]!({ roots, folder, concurrency: course.concurrency });
    return { ...cost, pages: course.takePages(), storedBytes: name === 'Crawldeck' ? folderBytes(folder) : 0 };
  });
}

/** Runs the crawlers in turn, `rounds` times over, and prints their medians. */
export async function race(course: Course, names: string[], rounds: number) {
  const laps = new Map(names.map((name) => [name, [] as Lap[]]));
  for (let round = 0; round < rounds; round++) for (const name of names) laps.get(name)!.push(await lap(course, name));

  const everyPage = new Set([...laps.values()].flat().flatMap(({ pages }) => [...pages.keys()]));
  const middle = (name: string, of: (lap: Lap) => number) => median(laps.get(name)!.map(of));
  const rate = (name: string) => middle(name, ({ pages, seconds }) => pages.size / seconds);
  const missedBy = (name: string) =>
    [...everyPage].filter((page) => laps.get(name)!.some(({ pages }) => !pages.has(page)));
  const rows = names.map((name) => [
    name,
    {
      pages: middle(name, ({ pages }) => pages.size),
      missed: missedBy(name).length,
      'wall s': rounded(
        middle(name, ({ seconds }) => seconds),
        2,
      ),
      'CPU s': rounded(
        middle(name, ({ cpuSeconds }) => cpuSeconds),
        2,
      ),
      'peak MB': Math.round(middle(name, ({ peakMb }) => peakMb)),
      'pages/s': Math.round(rate(name)),
      'Crawldeck is ×': rounded(rate('Crawldeck') / rate(name), 2),
    },
  ]);
  console.log(`\n${course.name}, concurrency ${course.concurrency}, median of ${rounds}`);
  console.table(Object.fromEntries(rows));
  for (const name of names.filter((name) => missedBy(name).length > 0)) {
    console.error(`${name} missed ${missedBy(name).slice(0, 5).join(' ')}`);
    process.exitCode = 1;
  }
  const { pages, storedBytes } = laps.get('Crawldeck')![0]!;
  return { storedBytes, htmlBytes: [...pages.values()].reduce((sum, bytes) => sum + bytes, 0) };
}
