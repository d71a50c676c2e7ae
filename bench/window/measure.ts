import { setTimeout as sleep } from 'node:timers/promises';
import { Library } from '../../main/store/library.ts';
import { launchApp, type App } from '../../test/support/app.ts';
import { serveGeneratedWeb } from '../support/generated-web.ts';
import { inScratch } from '../support/timed.ts';

const HOSTS = 20;
/** For the app to finish starting before anything is measured. */
const WARM_UP_MS = 2000;

/** Waits until the server has sent so many pages. Asking the server costs the app nothing. */
type Reached = (pages: number) => Promise<void>;

/** Starts a crawl with no delay in the real app, with its Monitor open or with no page at all. */
async function duringCrawl<Result>(
  pages: number,
  shown: boolean,
  watch: (app: App, reached: Reached) => Promise<Result>,
) {
  const web = await serveGeneratedWeb({ hosts: HOSTS, pagesPerHost: Math.ceil(pages / HOSTS) });
  async function reached(wanted: number) {
    while (web.log.length < wanted + HOSTS) {
      await sleep(25);
      if (performance.now() - (web.log.at(-1)?.at ?? performance.now()) > 60_000) throw new Error('The crawl stalled.');
    }
  }
  return inScratch(async (home) => {
    new Library(home).changePreferences({ welcomed: true });
    const app = await launchApp({ home });
    try {
      await sleep(WARM_UP_MS);
      await app.service.createCrawl({ roots: web.roots, settings: { delay: 0 } });
      if (shown) await app.page.locator('.crawl-name').click();
      else await app.page.goto('about:blank');
      return await watch(app, reached);
    } finally {
      await app.close();
      await web.close();
    }
  });
}

/** The engine's threads are in Electron's main process; the renderer and the compositor are the others. */
async function cpuSeconds({ app }: App) {
  const processes = await app.evaluate(({ app }) => app.getAppMetrics());
  const sum = (main: boolean) =>
    processes
      .filter(({ type }) => (type === 'Browser') === main)
      .reduce((seconds, { cpu }) => seconds + (cpu.cumulativeCPUUsage ?? 0), 0);
  return { main: sum(true), drawing: sum(false) };
}

export function measureCost(pages: number, shown: boolean) {
  return duringCrawl(pages, shown, async (app, reached) => {
    const [started, before] = [performance.now(), await cpuSeconds(app)];
    await reached(pages);
    const [seconds, after] = [(performance.now() - started) / 1000, await cpuSeconds(app)];
    return { seconds, mainCpu: after.main - before.main, drawingCpu: after.drawing - before.drawing };
  });
}

/** What the renderer holds after a garbage collection, at even steps of one crawl. */
export function measureMemory(pages: number, steps: number) {
  return duringCrawl(pages, true, async ({ app, page }, reached) => {
    const devtools = await page.context().newCDPSession(page);
    const samples = [];
    for (let step = 1; step <= steps; step++) {
      const fetched = Math.round((pages * step) / steps);
      await reached(fetched);
      await devtools.send('HeapProfiler.collectGarbage');
      const { usedSize } = await devtools.send('Runtime.getHeapUsage');
      const { nodes } = await devtools.send('Memory.getDOMCounters');
      const renderer = (await app.evaluate(({ app }) => app.getAppMetrics())).find(({ type }) => type === 'Tab')!;
      samples.push({ fetched, heapMb: usedSize / 2 ** 20, nodes, processMb: renderer.memory.workingSetSize / 1024 });
    }
    return samples;
  });
}
