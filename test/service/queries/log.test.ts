import { expect, test } from 'vitest';
import { Language } from '../../../shared/codes/phrases.ts';
import { decodeLetters } from '../../../shared/decode-letters.ts';
import { describeLogEntry } from '../../../shared/text/log.ts';
import { crawl } from '../../support/crawl.ts';
import { linksTo, plainText, redirectTo, serveSite } from '../../support/site.ts';

test('the filter finds just the entries that show its words, in either language', async () => {
  const site = await serveSite({
    '/robots.txt': plainText('User-agent: *\nDisallow: /private'),
    '/': linksTo('/missing', '/private', '/old', '/a', '/b'),
    '/old': redirectTo(encodeURI('/등대'), 301),
    '/missing': { status: 404 },
    '*': linksTo(),
  });
  const { run } = await crawl(site.url());
  await run.block({ rule: site.url('/b') });
  const { rows } = await run.listLog();

  for (const language of Language.options) {
    const shown = rows.map((row) => [describeLogEntry(row, language), row.url ?? ''].map(decodeLetters));
    const sentences = shown.map(([sentence]) => sentence!);
    for (const filter of new Set([...sentences, 'NOT HAVE', '없는 페이지', '등대', 'not-found', 'rule', '%', '_'])) {
      const expected = rows.filter((row, at) =>
        [...shown[at]!, row.url ?? ''].some((text) => text.toLowerCase().includes(filter.toLowerCase())),
      );
      expect([filter, (await run.listLog({ filter, language })).rows]).toEqual([filter, expected]);
    }
  }

  const first = await run.listLog({ filter: '색인함', language: 'ko', limit: 2 });
  const second = await run.listLog({ filter: '색인함', language: 'ko', before: first.next! });
  expect([...first.rows, ...second.rows]).toEqual(rows.filter(({ code }) => code === 'indexed'));
  for (const filter of ['not-found', 'does not have it', '없는 페이지'])
    expect((await run.listLog({ filter })).rows).toMatchObject([{ url: site.url('/missing') }]);
});
