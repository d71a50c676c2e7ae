import { DatabaseSync } from '@photostructure/sqlite';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, serveSite } from '../support/site.ts';

async function expectRefusal(args: string[], code: number, sentence: RegExp) {
  const result = await cli(...args);
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(sentence) });
  expect(result.stderr.trim().split('\n')).toHaveLength(1);
}

async function finishedCrawl() {
  const site = await serveSite({ '/': linksTo() });
  const { id, close } = await crawl(site.url());
  await close();
  return { site, data: id };
}

test.each([
  [['not a url'], /"not a url" is not a web address/],
  [['ftp://example.test/'], /only http and https/],
  [[], /at least one URL/],
  [['ROOT', '--delay', 'soon'], /--delay.*whole number/],
  [['ROOT', '--per-host', '0'], /--per-host is not valid/],
  [['ROOT', '--scope', 'galaxy'], /--scope.*host, path, domain, any/],
  [['ROOT', '--include', 're:('], /expression/],
  [['ROOT', '--from', 'nobody'], /--from.*e-mail/],
  [['ROOT', '--user-agent', 'a\r\nX-Extra: 1'], /--user-agent/],
  [['ROOT', '--resolve', 'example.test'], /HOST:ADDRESS/],
  [['ROOT', '--trap', 'ceiling=lots'], /--trap ceiling/],
  [['ROOT', '--seeds', 'no-such-file.txt'], /no-such-file.txt cannot be read/],
  [['ROOT', '--data', ''], /--data.*must name a folder/],
  [['ROOT', '--dleay', '5'], /unknown option/],
])('crawl %j is wrong usage, and makes nothing', async (args, sentence) => {
  const site = await serveSite({});
  const data = join(scratchFolder(), 'crawl');

  await expectRefusal(
    ['crawl', ...args.map((arg) => (arg === 'ROOT' ? site.url() : arg)), '--data', data],
    2,
    sentence,
  );

  expect([existsSync(data), site.log]).toEqual([false, []]);
});

test('an unreachable root leaves the library as it was, and a folder ready for another try', async () => {
  const site = await serveSite({ '/': linksTo() });
  await site.close();
  const data = scratchFolder();

  await expectRefusal(['crawl', site.url(), '--retries', '0'], 1, /refused the connection/);
  await expectRefusal(['crawl', site.url(), '--retries', '0', '--data', data], 1, /refused the connection/);

  expect(await cliJson('list')).toEqual([]);
  await serveSite({ '/': linksTo() }, { port: site.port });
  expect((await cliJson('crawl', site.url(), '--data', data)).counts.indexed).toBe(1);
});

test('a folder that cannot be made, or that holds no crawl, is named', async () => {
  const site = await serveSite({});
  const folder = scratchFolder();
  writeFileSync(join(folder, 'file'), '');

  await expectRefusal(
    ['crawl', site.url(), '--data', join(folder, 'file', 'crawl')],
    1,
    /cannot be written to: not a directory/,
  );
  await expectRefusal(['crawl', site.url(), '--data', join(folder, 'file')], 1, /a file, not a folder/);
  await expectRefusal(['block', 'example.test', '--data', folder], 1, /There is no crawl in/);
  await expectRefusal(['status'], 1, /no crawl yet/);
});

test('a folder that holds a crawl is refused, with a pointer to resume; a bad rule changes nothing', async () => {
  const { site, data } = await finishedCrawl();
  const before = readFileSync(join(data, 'crawl.json'));

  await expectRefusal(['crawl', site.url(), '--data', data], 2, /already holds a crawl.*resume/);
  await expectRefusal(['block', 're:(a', '--data', data], 2, /expression/);
  await expectRefusal(['unblock', 'example.test', '--data', data], 2, /no rule/);

  expect(readFileSync(join(data, 'crawl.json'))).toEqual(before);
});

const editJson = (change: object) => (file: string) =>
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...change }));

function raiseFormat(file: string) {
  const database = new DatabaseSync(file);
  // Left in the log, the change would reach the file only when its last connection closes.
  database.exec('PRAGMA user_version = 99; PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
}

test.each([
  ['crawl.json', 'cut short', (file: string) => writeFileSync(file, '{ "version": 1, "na'), /crawl.json is damaged/],
  [
    'crawl.json',
    'with a bad setting',
    editJson({ settings: { perHost: 'two' } }),
    /crawl.json is damaged \(settings.perHost/,
  ],
  ['crawl.json', 'with a bad rule', editJson({ blacklist: ['re:('] }), /crawl.json is damaged \(The expression/],
  ['crawl.json', 'from a newer release', editJson({ version: 99 }), /newer Crawldeck/],
  ['crawl.db', 'overwritten', (file: string) => writeFileSync(file, 'x'.repeat(9000)), /crawl.db is damaged/],
  ['crawl.db', 'emptied', (file: string) => writeFileSync(file, ''), /crawl.db is damaged/],
  [
    'crawl.db',
    'cut short',
    (file: string) => writeFileSync(file, readFileSync(file).subarray(0, 20_000)),
    /crawl.db is damaged/,
  ],
  ['crawl.db', 'from a newer release', raiseFormat, /newer Crawldeck/],
])('%s %s is named and left as it is', async (name, _, spoil, sentence) => {
  const { site, data } = await finishedCrawl();
  const file = join(data, name);
  spoil(file);
  const spoilt = readFileSync(file);

  for (const args of [['status'], ['resume'], ['crawl', site.url()]])
    await expectRefusal([...args, '--data', data], 1, sentence);

  expect(readFileSync(file).equals(spoilt)).toBe(true);
});
