import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, serveSite } from '../support/site.ts';

test('~ is the home folder, though no shell has expanded it', async () => {
  const home = scratchFolder();
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const site = await serveSite({ '/': linksTo() });

  const { id } = await crawl(site.url(), {}, { folder: '~/crawls' });
  await cli('export', 'urls', '--data=~/crawls', '--out=~/urls.csv');

  expect([id, existsSync(join(home, 'urls.csv'))]).toEqual([join(home, 'crawls'), true]);
});

test('a cookie is added to a saved password, until the credentials are forgotten', async () => {
  const site = await serveSite({ '/': linksTo() });
  const access = { sites: [{ origin: site.url(), basicAuth: 'kim:hush' }] };
  const { id } = await crawl(site.url(), {}, { access, folder: scratchFolder() });
  const sitesAfter = async (...flags: string[]) => (await cliJson('set', '--data', id, ...flags)).access.sites;

  expect(await sitesAfter('--cookie', 'a=1')).toMatchObject([{ user: 'kim', cookie: true }]);
  expect(await sitesAfter('--forget-credentials', '--cookie', 'a=1')).toMatchObject([{ user: null, cookie: true }]);
});

test('an exported blacklist carries no escape character of a note', async () => {
  const site = await serveSite({ '/': linksTo() });
  const { run } = await crawl(site.url());
  await run.block({ rule: '/print/', note: '\u001b[2Jwiped\u202e' });

  expect((await run.exportRules()).text).toBe('/print/  # \uFFFD[2Jwiped\uFFFD\n');
});
