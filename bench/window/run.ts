// `npm run bench:window [-- cost|memory --pages N --rounds N]`: what the open window costs a fast crawl.
// `npm run bench:window -- large --data DIR`: how smooth it is on a crawl that `bench:scale --keep` left.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { median, rounded } from '../support/timed.ts';
import { measureLargeCrawl } from './large.ts';
import { measureCost, measureMemory } from './measure.ts';

type Cost = Awaited<ReturnType<typeof measureCost>>;

const MOST_COST = 0.15;
/** From the middle of the crawl on, when the feed and the charts have filled. */
const MOST_HEAP_GROWTH = 0.15;
const MEMORY_STEPS = 6;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { data: { type: 'string' }, pages: { type: 'string' }, rounds: { type: 'string', default: '3' } },
});

function judge(what: string, share: number, most: number) {
  console.log(`${what}: ${rounded(100 * share)}% (target: under ${100 * most}%)`);
  if (share >= most) process.exitCode = 1;
}

async function cost(pages: number) {
  const rounds: Record<'blank' | 'monitor', Cost>[] = [];
  for (let round = 0; round < Number(values.rounds); round++) {
    rounds.push({ blank: await measureCost(pages, false), monitor: await measureCost(pages, true) });
  }
  const row = (side: 'blank' | 'monitor') => {
    const middle = (figure: 'seconds' | 'mainCpu' | 'drawingCpu') => median(rounds.map((each) => each[side][figure]));
    return {
      'wall s': rounded(middle('seconds')),
      'pages/s': rounded(pages / middle('seconds'), 0),
      'main process CPU s': rounded(middle('mainCpu')),
      'drawing CPU s': rounded(middle('drawingCpu')),
    };
  };
  console.table({ 'no rendering': row('blank'), 'Monitor open': row('monitor') });
  const cpu = ({ mainCpu, drawingCpu }: Cost) => mainCpu + drawingCpu;
  const share = median(rounds.map(({ blank, monitor }) => 1 - cpu(blank) / cpu(monitor)));
  console.log(`The window's share of the CPU time, which a busy machine disturbs less: ${rounded(100 * share)}%`);
  const lost = median(rounds.map(({ blank, monitor }) => 1 - blank.seconds / monitor.seconds));
  judge(`Rate lost to the open window over ${pages} pages`, lost, MOST_COST);
}

async function memory(pages: number) {
  const readings = await measureMemory(pages, MEMORY_STEPS);
  console.table(
    readings.map(({ fetched, heapMb, nodes, processMb }) => ({
      pages: fetched,
      'heap MB': rounded(heapMb),
      'DOM nodes': nodes,
      'process MB': rounded(processMb, 0),
    })),
  );
  const growth = readings.at(-1)!.heapMb / readings[MEMORY_STEPS / 2 - 1]!.heapMb - 1;
  judge("Growth of the renderer's heap while the crawl doubled", growth, MOST_HEAP_GROWTH);
}

const wanted = (part: string) => positionals.length === 0 || positionals.includes(part);
if (wanted('cost')) await cost(Number(values.pages ?? 10_000));
if (wanted('memory')) await memory(Number(values.pages ?? 60_000));
if (positionals.includes('large')) {
  if (!values.data) throw new Error('Give --data, the folder of a crawl that `bench:scale --keep` left.');
  console.table(await measureLargeCrawl(resolve(values.data)));
}
