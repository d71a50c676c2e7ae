import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editsOf } from '../../main/changes/diff/edits.ts';
import { diffLines } from '../../main/changes/diff/line-diff.ts';
import { rowOf, summaryOf } from '../../main/changes/history/show.ts';
import { followsClock } from '../../main/changes/noise/clocks.ts';
import { htmlLines } from '../../main/changes/text/html-lines.ts';
import { textOf } from '../../main/changes/text/tokens.ts';

const linesOf = (html: string) => htmlLines(html, 'http://site.test/', 'utf-8');
const pairsOf = (before: string, after: string) => diffLines(linesOf(before), linesOf(after));

test('the spans of a difference give back both versions, and no differing page goes unnoticed', () => {
  const word = fc.constantFrom(
    'tide',
    'gate',
    '10',
    '8',
    '17:00',
    '조회',
    '.',
    '<p>',
    '<li>',
    '<tr><td>',
    '<td>',
    '<b class="n">',
    '</b>',
  );
  const html = fc.array(word, { maxLength: 25 }).map((words) => words.join(' '));
  fc.assert(
    fc.property(html, html, (before, after) => {
      const pairs = pairsOf(before, after);
      const [olds, news] = [before, after].map((one) => linesOf(one).map(textOf));
      expect(pairs.length > 0).toBe(olds!.join('\n') !== news!.join('\n'));
      for (const pair of pairs)
        for (const [side, other] of [
          ['before', 'after'],
          ['after', 'before'],
        ] as const) {
          const spans = rowOf(pair, () => null).spans.filter((span) => span.side !== other);
          expect(spans.map(({ text }) => text).join('')).toBe(pair[side] ? textOf(pair[side]) : '');
        }
    }),
    { seed: 17, numRuns: 300 },
  );
});

test.for([
  [
    'Gates open. Dogs are welcome. Bring cash.',
    'Gates open. Dogs are not welcome. Bring cash.',
    ['Dogs are welcome.'],
    ['Dogs are not welcome.'],
  ],
  ['Gates open. Bring cash.', 'Gates open. Bring cash. No dogs.', [], ['No dogs.']],
  [
    '접수는 3월까지입니다. 문의 바랍니다.',
    '접수는 4월까지입니다. 문의 바랍니다.',
    ['접수는 3월까지입니다.'],
    ['접수는 4월까지입니다.'],
  ],
  ['<table><tr><td>Adults<td>5</table>', '<table><tr><td>Adults<td>6</table>', ['Adults | 5'], ['Adults | 6']],
  [
    '<a href="mailto:a@x.test">Write</a>',
    '<a href="mailto:b@x.test">Write</a>',
    ['Write → mailto:a@x.test'],
    ['Write → mailto:b@x.test'],
  ],
] as const)('%s is told by the sentences or rows that differ', ([before, after, removed, added]) => {
  expect(summaryOf(pairsOf(before, after).map((pair) => rowOf(pair, () => null)))).toMatchObject({ removed, added });
});

const NOON = Date.UTC(2026, 2, 3, 12, 10);
test.for([
  ['3 days ago', '4 days ago', 24 * 60, true],
  ['3 days ago', '5 days ago', 1, false],
  ['Today is 2026-03-03', 'Today is 2026-03-04', 24 * 60, true],
  ['Closes 2026-03-03', 'Closes 2026-03-04', 1, false],
  ['Closes 2026-04-03', 'Closes 2026-04-04', 24 * 60, false],
  ['Now 21:10', 'Now 22:25', 75, true],
  ['Opens 09:00', 'Opens 10:00', 60, false],
] as const)('from "%s" to "%s" in %i minutes is the clock: %s', ([before, after, minutes, isClock]) => {
  const [edit] = pairsOf(before, after).flatMap(editsOf);

  expect(followsClock(edit!, {}, { beforeAt: NOON, afterAt: NOON + minutes * 60_000 })).toBe(isClock);
});
