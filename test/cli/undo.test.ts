import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, serveSite } from '../support/site.ts';

test('why offers a remedy, fetch carries it out, and undo takes back one action at a time', async () => {
  const site = await serveSite({ '/': linksTo('/1', '/2'), '/1': linksTo(), '/2': linksTo() });
  const data = ['--data', join(scratchFolder(), 'crawl')];
  const said = async (...args: string[]) => (await cli(...args, ...data)).stdout;
  await said('crawl', site.url(), '--max-depth', '0', '--delay', '0');

  expect(await said('why', site.url('/1'))).toContain('crawldeck fetch URL: Fetches just this page.');
  expect(await said('fetch', site.url('/1'))).toBe(`${site.url('/1')}: indexed.\n`);
  expect(site.pageRequests).toEqual(['/', '/1']);
  await said('block', '/2');
  expect(await cli('fetch', site.url('/2'), ...data)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('The blacklist rule /2 covers it.'),
  });

  expect(await said('undo', '1')).toBe(`Undone: Fetch ${site.url('/1')} (1 URL).\n`);
  expect(await said('undo', '--list')).toMatch(/^ +2 .* Block \/2\n$/);
  expect(await cliJson('undo', ...data)).toMatchObject({ undone: { name: 'block', changes: [{ before: null }] } });
  expect(await said('erase', '127.0.0.1', '--dry-run')).toContain(`Would remove 1 root:\n  ${site.url()}`);
}, 120_000);
