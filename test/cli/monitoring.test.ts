import { expect, test } from 'vitest';
import { cli, startCli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, serveSite } from '../support/site.ts';

test('a crawl in another process is watched and steered from the command line', { timeout: 180_000 }, async () => {
  const links = Array.from({ length: 1000 }, (_, n) => [`/post/${n}?ref=a`, `/gone/${n}`]).flat();
  const site = await serveSite({
    '/': linksTo(...links),
    '*': (url, ...rest) => (url.pathname.startsWith('/post/') ? linksTo()(url, ...rest) : undefined),
  });
  const data = ['--data', scratchFolder()];
  const run = async (...args: string[]) => (await cli(...args, ...data)).stdout;
  const crawling = startCli(['crawl', site.url(), '--host-delay', '127.0.0.1=150', '--max-minutes', '60', ...data]);
  await expect.poll(() => site.log.length, { timeout: 60_000 }).toBeGreaterThan(20);

  const costs = await run('costs', '--sort', 'wasted');
  expect(costs.split('\n')[3]).toMatch(/\d+% .* 127\.0\.0\.1:\d+\/gone\/\{n\}$/);
  expect(await run('pace', '300', '127.0.0.1')).toBe('127.0.0.1: 300 ms (was 150 ms).\n');
  const hosts = await run('hosts', '--sort', 'time-left');
  expect(hosts).toMatch(/time left .*min.*, your pace 300 ms/);
  expect(await run('ignore', 'ref')).toMatch(/^Ignoring ref: \d+ URLs folded/);
  expect(await run('why', site.url('/post/999?ref=a'))).toContain(`so it counts as ${site.url('/post/999')}`);
  expect((await cli('pace', 'fast', '127.0.0.1', ...data)).code).toBe(2);

  await run('set', '--max-minutes', '0.01');
  const { code, stdout } = await crawling.done;
  expect(code).toBe(0);
  expect(stdout).toContain('The time limit ended the crawl');
});
