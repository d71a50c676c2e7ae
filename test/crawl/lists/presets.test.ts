import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listPresets } from '../../../main/crawl/lists/presets.ts';
import { RuleSet } from '../../../main/crawl/rules/rule-set.ts';
import { toAddress } from '../../../main/url/canonical.ts';
import { packageFile } from '../../../main/util/package-files.ts';

test('every line of every preset file is a rule with a note', () => {
  const lineCounts = readdirSync(packageFile('assets', 'presets')).map((file) => [
    file.replace('.txt', ''),
    readFileSync(packageFile('assets', 'presets', file), 'utf8').match(/^[^#\r\n]/gm)!.length,
  ]);
  const ruleCounts = listPresets().map(({ name, rules }) => [name, rules.filter(({ note }) => note).length]);

  expect(Object.fromEntries(ruleCounts)).toEqual(Object.fromEntries(lineCounts));
});

test.each([
  [
    'wiki',
    ['/w/index.php?title=A&oldid=7', '/wiki/특수:최근바뀜', '/doku.php?id=a&do=export_raw', '/doku.php?id=a&rev=7'],
    ['/wiki/History', '/w/index.php?title=A', '/doku.php?id=a', '/wiki/Special:AllPages'],
  ],
  [
    'forum',
    ['/forum/posting.php?mode=reply&t=7', '/bbs/board.php?bo_table=a&sst=wr_hit'],
    ['/viewtopic.php?t=7&start=25', '/bbs/board.php?bo_table=a&wr_id=7&sst=wr_hit'],
  ],
  ['shop', ['/shop/?filter_colour=red', '/checkout/'], ['/shop/page/2/', '/products/go-cart/']],
  [
    'share-and-login',
    ['https://www.facebook.com/sharer/sharer.php?u=a', '/accounts/login/?next=/a'],
    ['https://www.facebook.com/example', '/docs/login', '/register-machines'],
  ],
])('%s takes views and leaves content', (name, taken, left) => {
  const rules = new RuleSet(
    listPresets()
      .find((preset) => preset.name === name)!
      .rules.map(({ rule }) => rule),
  );

  expect([...taken, ...left].filter((url) => rules.firstMatch(toAddress(url, 'http://example.org/')!))).toEqual(taken);
});
