// What a host's requests are spent on. The simulator repeats exactly, so these tests may count them.
import { describe, expect, test } from 'vitest';
import { siteNamed } from '../../../bench/traps/all-sites.ts';
import type { Reply } from '../../../bench/traps/kit.ts';
import { badRulesOf, missesOf } from '../../../bench/traps/misses.ts';
import { a, each, md5, p } from '../../../bench/traps/plain/kit.ts';
import { randomFrom, range } from '../../../bench/traps/random.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';

function words(seed: string | number, count: number) {
  const random = randomFrom(`${seed}`);
  return each(range(count), () => `${random.word()}${random.word()} `).trim();
}

const page = (title: string, body: string): Reply => ({ body: `<title>${title}</title><h1>${title}</h1>${body}` });

const unlisted = (title: string, body: string): Reply => ({
  body: `<meta name="robots" content="noindex">${page(title, body).body}`,
});

const simulate = (answer: (url: URL) => Reply | undefined) =>
  simulateSite({ name: 'test', tallies: [], tallyAt: () => undefined, answer });

test('a generator that cannot be told from a site is flagged early, and gets a shrinking share', async () => {
  const sign = (name: string) => `/maze/${name}-${words(`key ${name}`, 1)}`;
  const { decisions, requests } = await simulate(({ pathname }) => {
    if (pathname === '/')
      return page('Home', each(range(4, 1), (book) => a(`/book/${book}`, 'Book')) + a(sign('start'), 'Maze'));
    const chapter = Number(/^\/book\/(\d{1,4})$/.exec(pathname)?.[1]);
    if (chapter) return page('Chapter', p(words(pathname, 12)) + a(`/book/${chapter + 4}`, 'Next'));
    if (pathname !== sign(pathname.split(/[/-]/)[2] ?? '')) return undefined;
    return page('Room', p(words(pathname, 12)) + each(range(3), (way) => a(sign(words(pathname + way, 1)), 'On')));
  });

  const flaggedAt = decisions.findIndex((line) => /^detection .*maze.*"doubtful","standing":"flagged"/.test(line));
  expect(flaggedAt).toBeGreaterThan(0);
  expect(decisions.slice(0, flaggedAt).filter((line) => /^request \S+maze/.test(line)).length).toBeLessThan(150);
  const shareOf = (first: number) => requests.slice(0, first).filter((key) => key.includes('/maze/')).length / first;
  expect(shareOf(150)).toBeGreaterThan(0.7);
  expect(shareOf(1000)).toBeLessThan(0.4);
  expect(shareOf(4000)).toBeLessThan(0.15);
});

test.for([1, 2, 3])("a board's aliases are reported as such, with safe rules, in answer order %i", async (order) => {
  const [site, random] = [siteNamed('bulletinBoard', 2), randomFrom(`order ${order}`)];

  const { counts, traps } = await simulateSite(site, undefined, (inFlight) => random.between(0, inFlight - 1));

  expect([...missesOf(site, counts.queued), ...badRulesOf(site, traps)]).toEqual([]);
  expect(traps).toContainEqual(expect.objectContaining({ kind: 'idle-parameter', standing: 'held' }));
});

describe('on a host that is full of views', () => {
  const names = range(40).map((at) => words(`page ${at}`, 1));
  const tabs = range(12).map((at) => words(`tab ${at}`, 1));

  /** A wiki whose pages each have twelve views. Its last page leads, two steps further, to `more`. */
  const wikiWith = (more: string, answer: (url: URL) => Reply | undefined) =>
    simulate((url) => {
      const name = url.searchParams.get('id') ?? '';
      const at = names.indexOf(name);
      if (url.pathname === '/') return page('Home', a(`/wiki?id=${names[0]}`, names[0]));
      if (url.pathname !== '/wiki' || at < 0) return answer(url);
      const next = names[at + 1] ? a(`/wiki?id=${names[at + 1]}`, names[at + 1]) : more;
      return page(name, p(words(name, 40)) + each(tabs, (tab) => a(`/wiki?id=${name}&${tab}=on`, tab)) + next);
    });

  test('the forms for missing pages are tried a few times, though each is linked to by its name', async () => {
    const missing = range(120).map((at) => `New_${words(`missing ${at}`, 1)}`);
    const links = each(missing, (name) => a(`/edit?id=${name}&new=1`, name));
    const { requests } = await wikiWith(a('/report?kind=wanted&limit=500', 'Wanted'), ({ pathname }) =>
      pathname === '/edit' ? { status: 403 } : unlisted('Wanted', links),
    );

    expect(requests.filter((key) => key.includes('/edit?')).length).toBeLessThan(40);
  });

  test('a report that says noindex is not paged through', async () => {
    const address = (from: string) => `/report?kind=all&from=${from}`;
    const { requests, counts } = await wikiWith(a(address('start'), 'Messages'), ({ search }) =>
      unlisted('Messages', p(words(search, 60)) + a(address(words(search, 1)), 'Next')),
    );

    expect(counts.queued).toBe(0);
    expect(requests.filter((key) => key.includes('/report?')).length).toBeLessThan(40);
  });

  test('files of one name are fetched in every folder, though a diff has shown their text', async () => {
    const paths = range(30).map((at) => `${words(`folder ${at}`, 1)}/readme.txt`);
    const address = (path: string) => `/git?view=file&at=${md5('head')}&path=${path}`;
    const { requests } = await wikiWith(a(`/git?view=diff&at=${md5('head')}`, 'Changes'), ({ searchParams }) => {
      const shown = paths.filter((path) => path === (searchParams.get('path') ?? path));
      const links = searchParams.has('path') ? '' : each(paths, (path) => a(address(path), 'readme.txt'));
      return page('Project', each(shown, (path) => p(words(path, 12))) + links);
    });

    expect(requests.filter((key) => key.includes('view=file'))).toHaveLength(paths.length);
  });
});
