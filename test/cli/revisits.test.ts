import { expect, test } from 'vitest';
import { cli, cliJson, startCli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, serveSite } from '../support/site.ts';

test('a recrawl that is killed or cut short costs no page, and fails --fail-on', async () => {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '/': linksTo('/a', '/b', '/c'), '*': linksTo() });
  const data = ['--data', scratchFolder()];
  await cli('crawl', site.url(), '--delay', '0', '--per-host', '1', ...data);
  site.routes['/b'] = () => null;

  const killed = startCli(['recrawl', ...data]);
  await expect.poll(() => site.pageRequests.filter((path) => path === '/b')).toHaveLength(2);
  await expect.poll(async () => (await cliJson('why', site.url('/b'), ...data)).revisit?.state).toBe('fetching');
  killed.child.kill('SIGKILL');
  await killed.done;

  expect(await cliJson('status', ...data)).toMatchObject({
    ...{ phase: 'interrupted', revisits: 2 },
    counts: { indexed: 4, queued: 0, fetching: 0 },
  });
  expect((await cli('export', 'pages', ...data)).stdout.trim().split('\n')).toHaveLength(4);

  delete site.routes['/b'];
  const cutShort = await cli('resume', '--max-pages', '3', '--fail-on', 'broken-links', ...data);
  expect(cutShort).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('1 to revisit, 4 indexed'),
    stderr: expect.stringContaining('1 URL still to revisit'),
  });
  expect((await cli('why', site.url('/c'), ...data)).stdout).toContain('It waits to be fetched again. The budget of 3');
});
