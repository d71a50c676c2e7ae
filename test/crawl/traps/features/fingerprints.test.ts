import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fingerprintsOf } from '../../../../main/crawl/traps/features/fingerprints.ts';
import { PAGE_URL, parse, read } from '../../../page/tasks.ts';

const PAGE = `<title>İstanbul, page 2</title><nav><a href="/">Home</a></nav><h1>ΟΔΟΣ in May</h1>
  <p>A <a href="/b">linked</a> sentence. 漢字 and \u{10400}, at 9:00:01!</p><img src="a.png">`;

test('fingerprints stay what stored crawls hold', async () => {
  const result = await read(PAGE, 'text/html; charset=utf-8');
  if (result.kind !== 'page') throw new Error(result.kind);
  const lines = Object.entries(result.fingerprints).map(([name, value]) => `${name}: ${value}`);

  expect(lines).toEqual([
    'text: _bUaYmwE0IOjQjW7',
    'gist: eQBBEhqcx_Ei3QUj',
    'similarity: AAAAAAAAAAAAAAAAAAAAMBAAOgAAAEwAAAAAAABnAAAAAAAAAAAXADQAygARAOIA',
    'clauses: 2100775907,1459356506,257,902460883,902460883,2817,3161650227,3161650227,4354,2472560394,0,6144,2000101728,2000101728,6657,3269423813,3269423813,6145,3902792811,3902792811,6148,1283124483,1164544537,9224',
    'pairs: ',
    'figures: ',
    'loneTime: 0',
    'outline: 580304029,4251870343,774571913,2178423985,1164544537',
    'blocks: 2191293884,223929430,3374103141,1209366506,1283124483',
    'bodyWords: 0,0,0,5,0',
    'heading: 3227162209',
    'numbers: 3',
    'shortText: 3359691763',
    'wording: 363113832',
    'dated: false',
    'saysMissing: false',
    'saysNoindex: false',
  ]);
});

test('similarity is that of the text, wherever links cut it', () => {
  const piece = fc.constantFrom('otter', 'A', 'Σ', 'İ', '7', '漢', '\u{10400}', '.', "'", ' ', ' ', '12 views');
  const similarityOf = (html: string) => fingerprintsOf(parse(`<p>${html}</p>`), PAGE_URL).similarity;
  fc.assert(
    fc.property(fc.array(fc.tuple(piece, fc.boolean()), { maxLength: 8 }), (pieces) => {
      const linked = pieces.map(([text, isLink]) => (isLink ? `<a href="/b">${text}</a>` : text));
      expect(similarityOf(linked.join(''))).toBe(similarityOf(pieces.map(([text]) => text).join('')));
    }),
    {
      numRuns: 200,
      seed: 1,
      examples: [
        [
          [
            ['A', false],
            ['Σ', false],
            ['.', true],
            ['A', false],
          ],
        ],
      ],
    },
  );
});
