import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, page, plainText, serveSite } from '../support/site.ts';

const jsonLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('a crawl into the library is the one that the other commands mean', async () => {
  const site = await serveSite({
    '/robots.txt': plainText('User-agent: *\nDisallow: /private'),
    '/': linksTo('/tides', '/private'),
    '/tides': page('Tides', 'The moon pulls the sea twice a day.'),
  });

  expect(await cliJson('crawl', site.url(), '--delay', '0')).toMatchObject({
    phase: 'finished',
    counts: { indexed: 2, skipped: 1 },
  });

  expect(await cliJson('search', 'moon', '-volcano', '--limit', '1')).toMatchObject({
    total: 1,
    results: [
      { url: site.url('/tides'), title: 'Tides', snippet: expect.stringContaining('moon'), score: expect.any(Number) },
    ],
  });
  expect((await cli('search', 'moon')).stdout).not.toContain('[partial match]');
  expect((await cli('search', 'moon', 'volcano')).stdout).toContain('Tides [partial match]');
  const forbidden = {
    url: site.url('/private'),
    state: 'skipped',
    reason: 'robots-disallowed',
    status: null,
    depth: 1,
    referrer: site.url(),
  };
  expect(await cliJson('why', site.url('/private'))).toMatchObject(forbidden);
  expect((await cli('why', site.url('/private'))).stdout).toContain('Line 2 of robots.txt');
  expect(jsonLines((await cli('export', 'urls')).stdout)).toMatchObject([
    { depth: 0, referrer: null },
    { status: 200 },
    forbidden,
  ]);

  await cli('block', site.url('/tides'));
  expect((await cliJson('status')).counts).toMatchObject({ indexed: 1, blocked: 1 });
  await cli('unblock', site.url('/tides'));
  expect((await cliJson('search', 'moon')).total).toBe(1);
});

test('roots and rules come from files, and resume overrides what is saved', async () => {
  const site = await serveSite({ '/a': linksTo('/a/print', '/a/more'), '*': linksTo() });
  const folder = scratchFolder();
  const [seeds, rules, data] = ['seeds.csv', 'rules.txt', 'crawl'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  writeFileSync(seeds, `\uFEFFName;URL\r\nFirst;${site.url('/a')}\r\nSecond;${site.url('/b')}\r\n`, 'utf16le');
  writeFileSync(rules, '# no print views\n*/print\n');

  await cli('crawl', '--seeds', seeds, '--blacklist', rules, '--data', data, '--delay', '0', '--max-depth', '0');
  expect(site.pageRequests.sort()).toEqual(['/a', '/b']);

  expect((await cliJson('resume', '--data', data, '--max-depth', 'none')).counts).toMatchObject({
    indexed: 3,
    blocked: 1,
  });
});

test('a crawl that ends at its root says why', async () => {
  const site = await serveSite({
    '/': linksTo('http://elsewhere.test/'),
    '/robots.txt': plainText('User-agent: *\nDisallow: /shut'),
  });

  const alone = await cli('crawl', site.url(), '--data', scratchFolder());
  const shut = await cli('crawl', site.url('/shut'), '--data', scratchFolder());

  expect([alone.code, alone.stderr]).toEqual([0, expect.stringContaining('outside the scope')]);
  expect([shut.code, shut.stderr]).toEqual([1, expect.stringContaining('robots.txt forbids it')]);
});

test('hostile text stays text in the terminal and in a spreadsheet', async () => {
  const title = '=HYPERLINK("x") 한글 \x1b]0;owned\x07\x1b[31m \u009b2J \u202eevil';
  const site = await serveSite({ '/': page(title, `hostile ${title}`) });
  const data = scratchFolder();
  const out = join(data, 'pages.csv');
  await cli('crawl', site.url(), '--data', data);

  const outputs = await Promise.all(
    [
      ['search', 'hostile'],
      ['search', 'hostile', '--json'],
      ['export', 'pages'],
      ['export', 'urls', '--format', 'csv'],
    ].map((args) => cli(...args, '--data', data)),
  );
  await cli('export', 'pages', '--out', out, '--data', data);

  for (const { stdout } of outputs) {
    expect(stdout).toContain('한글');
    expect(stdout.replace(/\r?\n/g, '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  const csv = readFileSync(out, 'utf8');
  expect(csv[0]).toBe('\uFEFF');
  expect(Papa.parse(csv, { header: true, skipEmptyLines: true }).data).toMatchObject([
    { title: expect.stringMatching(/^'=HYPERLINK/) },
  ]);
});

test('robots says which line decides', async () => {
  const file = join(scratchFolder(), 'robots.txt');
  writeFileSync(file, 'User-agent: foobot\nDisallow: /\n\nUser-agent: *\nDisallow: /tmp\n');

  expect((await cli('robots', file, 'http://example.org/tmpspc')).stdout).toMatch(/^disallowed by line 5/);
  expect(await cliJson('robots', file, 'http://example.org/a')).toMatchObject({ allowed: true });
  expect(await cliJson('robots', file, 'http://example.org/a', '--agent', 'FooBot')).toMatchObject({
    allowed: false,
    line: 2,
  });
});

test('help shows examples', async () => {
  for (const args of [['--help'], ['crawl', '--help'], ['search', '--help']]) {
    expect(await cli(...args)).toMatchObject({ code: 0, stdout: expect.stringMatching(/Examples:\n {2}crawldeck/) });
  }
});

test('a file of rules is previewed, imported and taken off again', async () => {
  const site = await serveSite({ '/': linksTo('/day/1', '/day/2', '/about'), '*': linksTo() });
  const [folder, file] = [scratchFolder(), join(scratchFolder(), 'rules.txt')];
  const run = (...args: string[]) => cliJson(...args, '--data', folder);
  writeFileSync(file, '{any}/day/{n}  # days\n*/print/*\n');
  await run('crawl', site.url(), '--delay', '0');
  await run('block', '/about');

  expect(await run('block', '--file', file, '--dry-run')).toMatchObject([
    { rule: '{any}/day/{n}', total: 2 },
    { total: 0 },
  ]);
  expect(await run('block', '--file', file)).toMatchObject({ added: 2 });
  expect((await run('status')).counts.blocked).toBe(3);

  expect(await run('unblock', '--file', file)).toMatchObject({ removed: 2 });
  expect((await run('rules')).blacklist).toMatchObject([{ rule: '/about', hits: 1 }]);
  expect((await run('status')).counts.blocked).toBe(1);
});
