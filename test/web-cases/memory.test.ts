import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { page, prose, serveSite } from '../support/site.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

function retainedBytes() {
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

test('a running crawl does not keep the large pages that it has read', async () => {
  const pages = 400;
  const padding = `<script>${'var padding = "0123456789";'.repeat(20_000)}</script>`;
  const retained: number[] = [];
  const site = await serveSite((url) => {
    const number = Number(url.pathname.split('/').at(-1));
    if (Number.isNaN(number)) return undefined;
    if (number === 50 || number === pages) retained.push(retainedBytes());
    const next = number < pages ? [`/a-rather-long-folder-name/${number + 1}`] : [];
    return page(prose(`title ${number}`, 6), prose(url.href), ...next) + padding;
  });

  const { status } = await crawl(site.url('/a-rather-long-folder-name/1'));

  expect(status.counts.indexed).toBe(pages);
  expect(retained[1]! - retained[0]!).toBeLessThan((pages * padding.length) / 8);
});
