import { describe, expect, onTestFinished, test } from 'vitest';
import { crawldeck, measureSite } from '../../bench/sites/measure.ts';
import { serveRealSites } from '../../bench/support/real-sites.ts';
import type { SearchAnswer } from '../../shared/search.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacks, lacksRealSites } from '../support/needs.ts';

const cases = [
  { name: 'postgresql', query: 'write-ahead log', wanted: /\/wal(-intro)?\.html$/ },
  { name: 'python', query: 'regular expression operations', wanted: /\/library\/re\.html$/ },
  { name: 'handbook', query: '데비안 관리자', wanted: /\/ko-KR\// },
];

describe.skipIf(lacksRealSites() || lacks('wget2'))('a real site', { timeout: 900_000 }, () => {
  test.for(cases)('$name is crawled whole and once, searched, and recrawled without bodies', async (given) => {
    const { sites, close } = await serveRealSites();
    onTestFinished(close);
    const site = sites.find(({ name }) => name === given.name)!;

    const found = await measureSite(site, scratchFolder());
    const { results } = await crawldeck<SearchAnswer>('search', given.query, '--limit', '3', '--data', found.data);

    expect(found.wgetPages).toBeGreaterThan(500);
    expect(found).toMatchObject({ status: { phase: 'finished' }, missed: [], repeated: [], sentAgain: [] });
    expect(found.notModified).toBeGreaterThan(500);
    expect(results.map(({ url }) => url)).toContainEqual(expect.stringMatching(given.wanted));
  });
});
