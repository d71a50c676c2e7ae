// What makes a search of many pages quick must give the answer of the plain way.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseQuery } from '../../main/search/query/parse.ts';
import { atomsOf, type Atom } from '../../main/search/query/query.ts';
import { AtomEvidence, Evidence } from '../../main/search/rank/evidence.ts';
import { confirmedMatch, matchesOf } from '../../main/search/rank/matches.ts';
import { Workspace } from '../../main/search/rank/workspace.ts';
import { html, indexed } from './indexed.ts';

test('matching all pages at once agrees with judging each page', () => {
  const size = 40;
  const pieces = fc.subarray(['otter', 'stoat OR mink', '"sea lion"', '-vole', 'badger', 'title:seal', 'site:a.test']);
  const bits = fc.constantFrom(0, Evidence.some, Evidence.all, Evidence.all | Evidence.some);
  const table = fc.array(bits, { minLength: 7 * size, maxLength: 7 * size });
  const agrees = fc.property(pieces, table, (typed, found) => {
    const query = parseQuery(typed.join(' '));
    const atoms = atomsOf(query);
    const slots = [...Array(size).keys()];
    const on = (atom: Atom, slot: number) => found[atoms.indexOf(atom) * size + slot]!;
    const workspace = new Workspace();
    const evidence = new Map(atoms.map((atom) => [atom, new AtomEvidence(workspace, size)]));
    for (const [atom, each] of evidence) for (const slot of slots) if (on(atom, slot)) each.add(slot, on(atom, slot));
    const has = (slot: number, bit: number) => (atom: Atom) => (on(atom, slot) & bit) !== 0;
    const judged = slots.map((slot) => confirmedMatch(query, has(slot, Evidence.all), has(slot, Evidence.some)));

    const matches = matchesOf(query, { evidence, size, workspace });

    for (const match of ['full', 'partial'] as const)
      expect([...matches(match)]).toEqual(slots.filter((slot) => judged[slot] === match));
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});

test('pages that are only counted are counted as with a filter, also after they or the rules change', async () => {
  // Only the best 600 or so are looked at, and the later pages are longer.
  const page = (n: number, language: string) =>
    html(`Page ${n}`, `<p>otter n${n} ${'reed '.repeat(n < 650 ? 1 : 20)}</p>`, '', language);
  const address = (n: number) => `http://host${n % 3}.test/${n}`;
  const { ask, crawl, writer, idOf, put, commit } = await indexed(
    Object.fromEntries(Array.from({ length: 700 }, (_, n) => [address(n), page(n, n % 2 ? 'en' : 'de')])),
  );
  const expectTotal = async (total: number) => {
    for (const choice of [{}, { host: 'host1.test' }, { language: 'de' }])
      expect(await ask('otter', choice)).toEqual(await ask('otter -inurl:nowhere', choice));
    expect((await ask('otter')).total).toBe(total);
  };
  crawl.rulesVersion = 1;
  await expectTotal(700);

  writer.markGone(idOf(address(699)));
  writer.remove(idOf(address(698)));
  await put(address(697), page(697, 'fr'));
  commit();
  await expectTotal(698);

  crawl.rulesVersion = 2;
  crawl.isBlocked = ({ key }) => key === address(696);
  await expectTotal(697);
});

test('searches that reuse memory, one after another or at once, do not disturb each other', async () => {
  const texts = ['otter stoat', 'sea otter', 'data base mink', 'stoat e-mail', 'mink otter email'];
  const { ask } = await indexed(Object.fromEntries(texts.map((text, n) => [`/${n}`, html(`Page ${n}`, text)])));
  const queries = ['otter stoat mink', '"sea otter"', 'database', 'email -mink', 'sto*'];
  const inTurn = [];
  for (const query of queries) inTurn.push(await ask(query));

  expect(inTurn.map(({ total }) => total)).toEqual([5, 1, 1, 1, 2]);
  expect(await Promise.all(queries.map((query) => ask(query)))).toEqual(inTurn);
});

test.for([
  ['wtaer', 'water'],
  ['waxter', 'water'],
  ['waer', 'water'],
  ['watex', 'water'],
  ['waxtxer', 'water'],
  ['usinh', 'using'],
])('%s suggests %s, wherever the slip is', async ([query, suggestion]) => {
  const { ask } = await indexed({ '/': html('One', 'using water'), '/two': html('Two', 'using usina') });

  expect((await ask(query!)).suggestion).toBe(suggestion);
});
