import iconv from 'iconv-lite';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, serveSite } from '../support/site.ts';

async function crawlWithFiles(seeds: string | Buffer, blacklist: string | Buffer) {
  const folder = scratchFolder();
  const [data, seedsFile, blacklistFile] = ['crawl', 'seeds.txt', 'blacklist.txt'].map((name) =>
    join(folder, name),
  ) as [string, string, string];
  writeFileSync(seedsFile, seeds);
  writeFileSync(blacklistFile, blacklist);
  const result = await cli('crawl', '--seeds', seedsFile, '--blacklist', blacklistFile, '--data', data, '--delay', '0');
  return { ...result, data };
}

const table = (delimiter: string) => (entries: string[]) =>
  [['이름', 'URL', 'Note'], ...entries.map((entry, index) => [`항목 ${index}`, `"${entry}"`, '"one, two; three"'])]
    .map((cells) => cells.join(delimiter))
    .join('\r\n');

test.each<[string, (entries: string[]) => string | Buffer]>([
  ['a clean file', (entries) => entries.join('\n')],
  ['Notepad', (entries) => `\ufeff# Mine\r\n\r\n${entries.map((entry) => ` ${entry}  # why\r\n`).join('\r\n')}`],
  ['quotes under a title', (entries) => `Our list for March\n${entries.map((entry) => `"${entry}"`).join('\n')}`],
  ['no scheme', (entries) => entries.join('\n').replaceAll('http://', '')],
  ['a comma table in EUC-KR', (entries) => iconv.encode(table(',')(entries), 'cp949')],
  ['a semicolon table', table(';')],
  ['a tab table in UTF-16', (entries) => iconv.encode(table('\t')(entries), 'utf16le', { addBOM: true })],
])('roots and a blacklist from %s', async (_name, save) => {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '*': linksTo('/kept', '/비밀/a', '/page/123') });
  const roots = [site.url('/first'), site.url('/둘째?at=1,2')];

  const { code, stderr } = await crawlWithFiles(save(roots), save([site.url('/비밀/'), 're:/page/\\d{2,4}$']));

  expect(code, stderr).toBe(0);
  expect(site.pageRequests.map(decodeURI).toSorted()).toEqual(['/first', '/kept', '/둘째?at=1,2']);
});

test.each([
  ['seeds', '\n\nhtp:/example.org', '', /Line 3 of .*seeds\.txt: "htp:\/example\.org"/],
  ['blacklist', '', '# Mine\nre:(', /Line 2 of .*blacklist\.txt: The expression in "re:\("/],
])(
  'a line of the %s that cannot be read is named, and nothing is crawled',
  async (_name, moreSeeds, blacklist, message) => {
    const site = await serveSite({ '/': linksTo() });

    const { code, stderr, data } = await crawlWithFiles(site.url() + moreSeeds, blacklist);

    expect(code).toBe(2);
    expect(stderr).toMatch(message);
    expect(site.log).toEqual([]);
    expect(existsSync(data)).toBe(false);
  },
);

function saved(name: string, content: string | Buffer) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

test('the command line says how it read each file, and what it left out', async () => {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '*': linksTo() });
  const rows = ['Company,Website URL,LinkedIn page', `A,${site.url('/')}größe,${site.url('/no')}`, 'b.invalid,,'];
  const first = saved('a.csv', iconv.encode(rows.join('\r\n'), 'windows-1252'));
  const second = saved('b.json', JSON.stringify([site.url('/b'), site.url('/print/c')]));
  const lists = ['--seeds', first, '--seeds', second, '--blacklist', saved('rules.txt', '* /print/')];
  const data = join(scratchFolder(), 'crawl');

  const { code, stderr } = await cli('crawl', ...lists, '--cookie', 'Cookie: a=1; b=2', '--data', data, '--delay', '0');

  expect(code, stderr).toBe(0);
  expect(site.pageRequests.map(decodeURI).toSorted()).toEqual(['/b', '/größe']);
  expect(site.log.at(-1)!.headers.cookie).toBe('a=1; b=2');
  expect(stderr).toContain('a.csv: Windows-1252, column 2 (Website URL).');
  expect(stderr).toContain('(nothing in that column): line 3.');
  expect(stderr).toMatch(/Warning: .* read as Windows-1252, which makes line 2 .*größe/);
  expect(stderr).toContain(`Warning: The rule /print/ blocks ${site.url('/print/c')}`);
});

test('two likely columns are refused until one is chosen', async () => {
  const file = saved('moves.csv', iconv.encode('Old URL,New URL\nhttp://a.test/,http://b.test/мир', 'windows-1251'));

  const refused = await cli('crawl', '--seeds', file, '--dry-run');
  const chosen = await cli('crawl', '--seeds', file, '--dry-run', '--json', '--column=New URL', '--encoding=cp1251');

  expect([refused.code, refused.stderr]).toEqual([2, expect.stringMatching(/1 \(Old URL\), 2 \(New URL\).*--column/)]);
  expect(JSON.parse(chosen.stdout).roots).toEqual([encodeURI('http://b.test/мир')]);
});
