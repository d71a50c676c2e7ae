import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_PREFIXES, MAX_QUERY_CHARS, MAX_QUERY_TERMS, parseQuery } from '../../main/search/query/parse.ts';
import { scoredTerms, termsOfAtom } from '../../main/search/query/query.ts';
import { SearchAnswer } from '../../shared/search.ts';
import { html, indexed } from './indexed.ts';
import { typedText } from './typed.ts';

const { ask, find } = await indexed({
  '/': html('Tides', '<p>The moon pulls the tides. Café os.path C++ __proto__ constructor.</p>'),
  '/ko': html('로봇', '<p>로봇은 東京 ロボット 𠮷 😀 moon.</p>'),
  '/plain': 'The moon, the moon and the ﬁnal tides.',
});

test('anything typed parses, within the limits', () => {
  fc.assert(
    fc.property(typedText, fc.constantFrom(1, 1, 200), (text, times) => {
      const { clauses, excluded } = parseQuery(text.repeat(times));
      const atoms = [...clauses.flat(), ...excluded];
      expect(atoms.every((atom) => atom.required.length > 0)).toBe(true);
      expect(atoms.flatMap(termsOfAtom).length).toBeLessThanOrEqual(MAX_QUERY_TERMS);
    }),
    { numRuns: 1500 },
  );
});

test('anything typed gets a well-formed answer', async () => {
  let answered = 0;
  await fc.assert(
    fc.asyncProperty(typedText, async (text) => {
      const { total, results } = SearchAnswer.parse(await ask(text));
      expect(results).toHaveLength(total);
      expect(results.map(({ score }) => score)).toEqual(results.map(({ score }) => score).sort((a, b) => b - a));
      for (const { snippet, snippetMarks } of results) {
        expect(snippetMarks.every(([start, end]) => start >= 0 && start < end && end <= snippet.length)).toBe(true);
      }
      answered += Math.sign(total);
    }),
    { numRuns: 600 },
  );
  expect(answered).toBeGreaterThan(30);
});

test('a page is found by quoting its own text', async () => {
  const site = await indexed({});
  await fc.assert(
    fc.asyncProperty(typedText, async (text) => {
      const words = `moon ${text.replace(/["“”<&]/g, ' ')} tides`.toWellFormed();
      await site.put('/', html('Page', `<p>${words}</p>`));
      site.commit();
      // eslint-disable-next-line no-control-regex
      const typed = words.replace(/[\0-\x1f\x7f-\x9f\ufeff]/g, ' ');
      expect(await site.find(`"${typed}"`)).toEqual(['/']);
    }),
    { numRuns: 300 },
  );
});

test('what lies beyond the limits is ignored', async () => {
  expect(await find(`${'moon'.padEnd(MAX_QUERY_CHARS)}-moon${' x'.repeat(1e6)}`)).toHaveLength(3);
  expect(scoredTerms(parseQuery('a* b* c* d* e* f*')).filter(({ prefix }) => prefix)).toHaveLength(MAX_PREFIXES);
  for (const unit of ['"', '-', 'a.', '*', 'a*!', 'OR ', '"the moon" ', '가', '東', 'site:']) {
    expect((await ask(unit.repeat(2000))).total).toBeLessThanOrEqual(3);
  }
});
