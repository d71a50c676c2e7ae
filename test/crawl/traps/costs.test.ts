// What a host's requests are spent on. The simulator repeats exactly, so these tests may count them.
import { describe, expect, test } from 'vitest';
import { siteNamed } from '../../../bench/traps/all-sites.ts';
import type { Reply } from '../../../bench/traps/kit.ts';
import { badFiguresOf, badRulesOf, missesOf } from '../../../bench/traps/misses.ts';
import { a, each, md5, p } from '../../../bench/traps/plain/kit.ts';
import { randomFrom, range } from '../../../bench/traps/random.ts';
import { simulateSite } from '../../../bench/traps/simulate.ts';
import type { Detection } from '../../../shared/rules.ts';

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

test.for([
  ['bulletinBoard', 2, 1],
  ['bulletinBoard', 2, 2],
  ['bulletinBoard', 2, 3],
  ['boardAliases', 1, 1],
  ['boardAliases', 1, 2],
] as const)('%s %i is stopped and reported as aliases, in answer order %i', async ([name, seed, order]) => {
  const [site, random] = [siteNamed(name, seed), randomFrom(`order ${order}`)];

  const { counts, traps } = await simulateSite(site, undefined, (inFlight) => random.between(0, inFlight - 1));

  expect([...missesOf(site, counts.queued), ...badRulesOf(site, traps)]).toEqual([]);
  expect(traps).toContainEqual(expect.objectContaining({ kind: 'idle-parameter', standing: 'held' }));
});

test("a detection's count follows the requests while the crawl runs", async () => {
  const { decisions } = await simulateSite(siteNamed('wikiHistory', 1));

  const [shown, requests, stale] = [new Map<string, Detection>(), [] as string[], [] as string[]];
  for (const line of decisions) {
    const [kind, key = '', outcome = ''] = line.split(' ');
    if (kind === 'detection') {
      const detection = JSON.parse(line.slice(kind.length)) as Detection;
      shown.set(detection.id, detection);
    }
    if (kind !== 'request') continue;
    // From 100 requests on, a count may lag by one in a hundred. A probe's line comes before its answer.
    const small = [...shown.values()].filter(({ fetched }) => fetched < 100);
    if (outcome === 'novel' || outcome === 'redundant') stale.push(...badFiguresOf(small, requests));
    requests.push(key);
  }
  expect(shown.size).toBeGreaterThan(0);
  expect(stale).toEqual([]);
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

  const feed = (paths: string[]): Reply => ({
    type: 'application/rss+xml',
    body: `<rss><channel>${each(paths, (path) => `<item><link>${path.replaceAll('&', '&amp;')}</link></item>`)}</channel></rss>`,
  });
  const count = (requests: string[], part: string) => requests.filter((key) => key.includes(part)).length;

  test("a feed's entries are held where they say noindex, and fetched where they do not", async () => {
    const entries = range(60).flatMap((at) => [`/diff?id=${names[0]}&rev=${at}`, `/post?board=news&no=${at}`]);
    const { requests } = await wikiWith(a('/changes.rss', 'Feed'), ({ pathname, search }) => {
      if (pathname === '/changes.rss') return feed(entries);
      return (pathname === '/diff' ? unlisted : page)('Entry', p(words(search, 40)));
    });

    expect(count(requests, '/post?')).toBe(60);
    expect(count(requests, '/diff?')).toBeLessThan(20);
  });

  test('feeds that list nothing new are tried a few times, though a link leads to each', async () => {
    const links = each(names, (name) => a(`/feed?id=${name}`, 'Feed'));
    const { requests } = await wikiWith(a('/feeds', 'Feeds'), ({ pathname }) =>
      pathname === '/feeds' ? page('Feeds', links) : feed([`/wiki?id=${names[0]}`]),
    );

    expect(count(requests, '/feed?')).toBeLessThan(20);
  });

  test('behind pages that say noindex, known names are held and the posts of a list are fetched', async () => {
    const logs = each(names, (name) => a(`/wiki?id=${name}&log=on`, `Log of ${name}`));
    const { requests } = await wikiWith(a('/list?board=news', 'News'), ({ pathname, search, searchParams }) => {
      if (pathname !== '/list') return undefined;
      if (searchParams.has('no')) return page(words(search, 4), p(words(`text ${search}`, 40)));
      const at = Number(searchParams.get('page') ?? 1);
      const posts = each(range(5, 5 * at), (no) => a(`/list?board=news&no=${no}`, words(`title ${no}`, 3)));
      return unlisted('News', logs + posts + (at < 8 ? a(`/list?board=news&page=${at + 1}`, 'Next') : ''));
    });

    expect(count(requests, '&no=')).toBe(40);
    expect(count(requests, '&log=')).toBeLessThan(20);
  });

  /** Its months go on for ever, and `entries` gives those of each. */
  const calendarWith = (entries: (step: number) => string) => {
    const address = (step: number) => `/calendar?year=${2020 + Math.floor(step / 12)}&month=${(step % 12) + 1}`;
    return wikiWith(a(address(0), 'Calendar'), ({ pathname, searchParams }) => {
      if (pathname !== '/calendar') return page(words(pathname, 4), p(words(`text ${pathname}`, 40)));
      const step = (Number(searchParams.get('year')) - 2020) * 12 + Number(searchParams.get('month')) - 1;
      return page('Calendar', a('/', 'Home') + entries(step) + a(address(step + 1), 'Next'));
    });
  };

  test('a calendar that lists only known pages is followed a short way', async () => {
    const { requests } = await calendarWith((step) => (step % 2 ? a(`/wiki?id=${names[step]}`, 'Changed') : ''));

    expect(count(requests, '/calendar?')).toBeLessThan(25);
  });

  test('any other calendar is followed to events that are 30 steps apart', async () => {
    const { requests } = await calendarWith((step) => ([30, 60].includes(step) ? a(`/event/${step}`, 'Event') : ''));

    expect(count(requests, '/event/')).toBe(2);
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
