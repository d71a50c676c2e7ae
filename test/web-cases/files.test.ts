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
