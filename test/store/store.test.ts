import type { Totals } from '../../main/model/totals.ts';
import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { disallowedByRobots, urlsToRevisit } from '../../main/crawl/revisits.ts';
import { FRONT_RANK, UNTIL_HOST_RETRY, type VisitRecord } from '../../main/model/batch.ts';
import type { Verdict } from '../../main/model/records.ts';
import { LOG_ENTRIES_PER_RANGE } from '../../main/store/sql/log-view.ts';
import { URLS_PER_RANGE } from '../../main/store/sql/url-rows.ts';
import { decompress } from '../../main/util/compression.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { found, HOST, keyOf, newDatabase, newFolder, opened, visitOf } from './stores.ts';

const postgres = ownPostgres();
const ALL = { offset: 0, limit: 100 };
const ORIGIN = `http://${HOST}`;

const DAY_MS = 86_400_000;
const RECRAWL = urlsToRevisit({ checkLinks: false }, 0);

const copyOf = (path: string) => (visit: VisitRecord) => {
  visit.verdict = { state: 'duplicate', reason: 'exact-copy' };
  Object.assign(visit.content!, { copyOf: keyOf(path), entry: null });
};

describe.each([
  { name: 'SQLite', lacking: false, open: () => opened(newFolder()) },
  { name: 'PostgreSQL', lacking: postgres.lacking, open: async () => opened(await newDatabase(postgres.newStore())) },
])('$name', ({ lacking, open }) => {
  describe.skipIf(lacking)('the frontier', () => {
    test('gives out each URL once, by rank and then in order of discovery', async () => {
      const store = await open();

      const hosts = await store.discover(
        '/z',
        found('/late', { rank: 5 }),
        '/a',
        found('/first', { rank: FRONT_RANK }),
        '/z',
      );
      await store.discover(found('/a', { rank: 9 }));

      expect([...hosts]).toEqual([HOST]);
      expect(await store.frontier.hostsWithWork()).toEqual([HOST]);
      expect([await store.claim(2), await store.claim(), await store.claim()]).toEqual([
        ['/first', '/z'],
        ['/a', '/late'],
        [],
      ]);
      expect(await store.views.counts()).toMatchObject({ queued: 0, fetching: 4 });
      expect(await store.frontier.recover()).toBe(4);
      expect(await store.views.counts()).toMatchObject({ queued: 4, fetching: 0 });
    });

    test('gives out nothing that is too deep, not yet due or deferred', async () => {
      const { frontier, ...store } = await open();
      await store.discover(found('/deep', { depth: 3 }), '/later');
      await store.commit({ updates: [{ id: await store.idOf('/later'), notBefore: 500 }] });

      expect([await frontier.nextDue(HOST, 100.5, 2), await frontier.nextDue(HOST, 100.5, null)]).toEqual([500, 100.5]);
      expect(await store.claim(9, 100, 2)).toEqual([]);
      await frontier.defer(ORIGIN, UNTIL_HOST_RETRY, { state: 'queued', reason: 'robots-unavailable' });
      expect(await frontier.nextDue(HOST, 900, null)).toBeNull();
      await frontier.clearWaits(HOST);
      expect(await store.claim()).toEqual(['/deep', '/later']);
    });

    test('a block hides the state, counts its hits, and lifts without a trace', async () => {
      const store = await open();
      await store.visit('/page', 'walrus', ['/next']);
      const ids = [await store.idOf('/page'), await store.idOf('/next')];

      await store.commit({ updates: ids.map((id) => ({ id, blockedBy: HOST })) });
      expect(await store.row('/page')).toMatchObject({ state: 'blocked', evidence: { rule: HOST } });
      expect([await store.views.ruleHits([HOST, 'other']), await store.claim(), await store.find('walrus')]).toEqual([
        [2, 0],
        [],
        [],
      ]);

      expect([...(await store.commit({ updates: ids.map((id) => ({ id, blockedBy: null })) }))]).toEqual([HOST]);
      expect([await store.claim(), await store.find('walrus')]).toEqual([['/next'], ['/page']]);
    });

    test('releases a sample spread over a held group, then all of it', async () => {
      const store = await open();
      const verdict = { state: 'held', reason: 'too-many-redirects', group: 'g' } as const;
      await store.discover(...[0, 1, 2, 3, 4, 5].map((n) => found(`/${n}`, { verdict })));

      await store.commit({ releases: [{ group: 'g', limit: 2 }] });
      expect(await store.claim()).toEqual(['/1', '/4']);
      await store.commit({ releases: [{ group: 'g', limit: null }] });
      expect(await store.claim()).toEqual(['/0', '/2', '/3', '/5']);
    });

    test('a shorter path to a page lowers the depth of all that it leads to', async () => {
      const store = await open();
      await store.discover(found('/a', { depth: 5 }));
      await store.visit('/a', 'one', ['/b']);
      await store.visit('/b', 'two', ['/a', '/c']);

      await store.commit({ updates: [{ id: await store.idOf('/a'), shorterPath: { depth: 0, referrerId: null } }] });

      expect(await store.row('/c')).toMatchObject({ depth: 2, referrer: keyOf('/b') });
      expect((await store.views.history()).depths.map(({ depth }) => depth)).toEqual([0, 1, 2]);
      expect(await store.views.connections(await store.idOf('/b'))).toMatchObject({
        path: ['/a', '/b'].map(keyOf),
        cycle: ['/b', '/a', '/b'].map(keyOf),
        linksInTotal: 1,
        linksOut: [{ url: keyOf('/a'), state: 'indexed', nofollow: false }, { url: keyOf('/c') }],
      });
    });

    test('counts and requeues what robots.txt kept out', async () => {
      const store = await open();
      const verdict = { state: 'skipped', reason: 'robots-disallowed', evidence: { line: 2 } } as const;
      await store.discover(found('/a', { verdict }), found(`https://${HOST}/b`, { verdict }));

      expect(await store.views.robotsHits(ORIGIN)).toEqual([{ line: 2, urls: 1 }]);
      await store.frontier.requeue(disallowedByRobots(ORIGIN));
      expect(await store.claim()).toEqual(['/a']);
    });
  });

  describe.skipIf(lacking)('pages', () => {
    test('a recrawl leaves out what is blocked, or was lately found gone and is not linked', async () => {
      const store = await open();
      const verdicts: Record<string, Verdict> = {
        '/page': { state: 'indexed' },
        '/blocked': { state: 'indexed' },
        '/301': { state: 'redirected', reason: 'permanent-redirect' },
        '/302': { state: 'redirected', reason: 'temporary-redirect', evidence: { status: 302 } },
        '/404': { state: 'failed', reason: 'not-found' },
      };
      await store.discover(found('/page'));
      await store.discover(found('/404', { referrerId: await store.idOf('/page') }));
      for (const [path, verdict] of Object.entries(verdicts))
        await store.visit(path, path, [], (visit) => (visit.verdict = verdict));
      await store.discover(found('/skipped', { verdict: { state: 'skipped', reason: 'nofollow' } }));
      await store.commit({ updates: [{ id: await store.idOf('/blocked'), blockedBy: '/blocked' }] });
      async function recrawl(checkLinks: boolean, days: number) {
        await store.frontier.queueRevisits(urlsToRevisit({ checkLinks }, days * DAY_MS));
        return (await store.frontier.claim(HOST, 9, 0, null)).map(({ key, earlier }) => [key, earlier]);
      }

      expect(await recrawl(false, 29)).toEqual([
        [keyOf('/page'), { state: 'indexed', reason: null, evidence: null }],
        [keyOf('/301'), { ...verdicts['/301'], evidence: null }],
        [keyOf('/302'), verdicts['/302']],
      ]);
      expect(await recrawl(false, 31)).toEqual([[keyOf('/404'), null]]);
      await store.visit('/404', '', [], (visit) => (visit.verdict = verdicts['/404']!));
      expect(await recrawl(true, 1)).toEqual([[keyOf('/404'), null]]);
    });

    test('a revisit adds a version, and replaces links and words', async () => {
      const store = await open();
      const first = await store.visit('/page', 'walrus', ['/old']);
      await store.claim();

      expect(await store.frontier.queueRevisits(RECRAWL)).toBe(1);
      expect(await store.frontier.claim(HOST, 1, 0, null)).toMatchObject([
        {
          earlier: { state: 'indexed' },
          version: { checksum: first.content!.checksum, headers: first.fetch!.responseHeaders },
        },
      ]);
      await store.visit('/page', 'narwhal', ['/new'], (visit) => (visit.change = 'changed'));

      const { fetches, linksOut } = await store.views.connections(first.id);
      const text = async (fetch?: number) =>
        Buffer.from(decompress((await store.views.capture(first.id, fetch))!.packed)).toString();
      expect([await text(), await text(fetches[1]!.id)]).toEqual([
        expect.stringContaining('narwhal'),
        expect.stringContaining('walrus'),
      ]);
      expect(linksOut.map(({ url }) => url)).toEqual([keyOf('/new')]);
      expect([await store.find('walrus'), await store.find('narwhal'), await store.find('narw*')]).toEqual([
        [],
        ['/page'],
        ['/page'],
      ]);
      expect(await store.views.changes()).toEqual({ new: 0, changed: 1, gone: 0, unchanged: 0 });
    });

    test('a revisit waits, is claimed, deferred, blocked and recovered, and the page stays as it is', async () => {
      const { frontier, views, ...store } = await open();
      const { id } = await store.visit('/page', 'walrus');
      async function expectRevisits(revisits: Partial<Totals['revisits']>) {
        const expected = { counts: { indexed: 1, queued: 0, fetching: 0 }, revisits };
        expect([await views.totals(), await views.host(HOST)]).toMatchObject([expected, expected]);
      }

      await frontier.queueRevisits(RECRAWL);
      await expectRevisits({ queued: 1 });
      expect(await frontier.hostsWithWork()).toEqual([HOST]);
      expect((await views.patterns(HOST, 'waiting', ALL)).rows).toMatchObject([{ revisits: 1 }]);
      expect(await store.claim()).toEqual(['/page']);
      await expectRevisits({ queued: 0, fetching: 1 });
      expect(await frontier.recover()).toBe(1);

      await frontier.defer(ORIGIN, 500, { state: 'queued', reason: 'robots-unavailable', evidence: { status: 503 } });
      const revisit = { state: 'queued', reason: 'robots-unavailable', evidence: { status: 503 } };
      expect(await store.row('/page')).toMatchObject({ state: 'indexed', reason: null, evidence: null, revisit });

      await store.commit({ updates: [{ id, blockedBy: HOST }] });
      expect(await views.totals()).toMatchObject({ counts: { blocked: 1 }, revisits: { queued: 0 } });
      expect([...(await store.commit({ updates: [{ id, blockedBy: null }] }))]).toEqual([HOST]);
      await expectRevisits({ queued: 1 });
      expect(await store.find('walrus')).toEqual(['/page']);

      await store.erase([id]);
      expect(await views.totals()).toMatchObject({ counts: { indexed: 0 }, revisits: { queued: 0 } });
    });

    test('a 304 does not bring back a verdict that was withdrawn during the request', async () => {
      const store = await open();
      const first = await store.visit('/page', 'walrus');
      await store.frontier.queueRevisits(RECRAWL);
      await store.claim();

      await store.commit({ updates: [{ id: first.id, verdict: { state: 'fetched', reason: 'soft-404' } }] });
      await store.commit({ visits: [{ ...first, confirms: true, status: null, content: null }] });

      expect(await store.row('/page')).toMatchObject({ reason: 'soft-404', revisit: { state: 'queued' } });
    });

    test('a page that is gone keeps its last version, for is:gone', async () => {
      const store = await open();
      const { id } = await store.visit('/page', 'walrus');

      await store.visit('/page', '', [], (visit) => {
        visit.verdict = { state: 'failed', reason: 'not-found' };
        visit.content!.entry = 'gone';
      });

      expect([await store.find('walrus'), await store.find('walrus is:gone')]).toEqual([[], ['/page']]);
      expect(await store.views.capture(id)).not.toBeNull();
    });

    test('copies are fetched again when their original changes, and follow it if it is an error page', async () => {
      const store = await open();
      const original = await store.visit('/a', 'walrus');
      await store.visit('/a-copy', 'walrus', [], copyOf('/a'));
      const error = await store.visit('/b', 'sorry');
      await store.visit('/b-copy', 'sorry', [], copyOf('/b'));
      const matches = await store.lookups.indexedPages({
        checksums: [original.content!.checksum!],
        keys: [],
        canonicals: [],
      });
      expect(matches).toMatchObject([{ key: keyOf('/a') }]);
      expect((await store.views.connections(original.id)).copies).toEqual([keyOf('/a-copy')]);

      await store.visit('/a', 'narwhal');
      await store.commit({ updates: [{ id: error.id, verdict: { state: 'fetched', reason: 'soft-404' } }] });

      expect(await store.claim()).toEqual(['/a-copy']);
      expect(await store.row('/b-copy')).toMatchObject({ state: 'fetched', reason: 'soft-404' });
      expect(await store.find('sorry')).toEqual([]);
      expect(await store.lookups.goodPage(HOST, [])).toMatchObject({ id: original.id });
      expect(await store.lookups.goodPage(HOST, [original.id])).toBeNull();
    });

    test('follows a loop of redirects once around', async () => {
      const store = await open();
      const redirect = (from: string, to: string) =>
        store.visit(from, '', [to], (visit) => {
          visit.verdict = { state: 'redirected' };
          Object.assign(visit.content!, { target: keyOf(to), entry: null });
        });
      await store.discover(found('/a', { role: 'root' }));
      await redirect('/a', '/b');
      await redirect('/b', '/a');

      expect((await store.lookups.redirectsFrom(keyOf('/b'))).map(({ key }) => key)).toEqual(['/b', '/a'].map(keyOf));
      expect(await store.views.roots()).toEqual([{ key: keyOf('/a'), target: keyOf('/b') }]);
    });

    test('anchor text finds its target, until the linking page is erased with all its words', async () => {
      const store = await open();
      const { id } = await store.visit(
        '/secret',
        'walrus',
        ['/target'],
        (visit) => (visit.content!.links[0]!.text = 'narwhal'),
      );
      await store.visit('/target', 'plain');
      expect(await store.find('narwhal')).toEqual(['/target']);
      expect(await store.reader.search.vocabulary(['walr'], 9)).toMatchObject([{ pages: 1 }]);

      await store.erase([id]);
      await store.scrub((url) => url === keyOf('/secret'));

      expect([await store.find('narwhal'), await store.find('walrus')]).toEqual([[], []]);
      expect(await store.reader.search.vocabulary(['walr'], 9)).toEqual([]);
      expect((await store.views.fetches(0, 9)).rows).toMatchObject([{ url: keyOf('/target') }]);
      expect((await store.views.log({ text: '' }, {}, 99)).rows).toMatchObject([{ url: keyOf('/target') }]);
      expect((await store.views.counts()).indexed).toBe(1);
    });

    test('keeps a large file in parts, and drops one that was never finished', async () => {
      const store = await open();
      for (const file of ['whole', 'cut'])
        for (const position of [0, 1])
          await store.commit({ filePart: { file, position, packed: Uint8Array.of(position + 1) } });
      await store.visit('/film', '', [], (visit) => (visit.fetch!.body = { checksum: 'sum', file: 'whole' }));
      await store.frontier.recover();
      await store.visit('/other', '', [], (visit) => (visit.fetch!.body = { checksum: 'rest', file: 'cut' }));

      const parts = await Promise.all([0, 1, 2].map((position) => store.views.bodyPart('sum', position)));
      expect(parts.map((part) => part && [...part])).toEqual([[1], [2], null]);
      expect(await store.views.bodyPart('rest', 0)).toBeNull();
    });

    test('takes what a hostile site sends: huge addresses, NUL, quotes and a page of 100,000 words', async () => {
      const store = await open();
      const long = randomBytes(9000).toString('hex');
      const odd = `"{x,y}" \\ \ud800 ? $1 a\0b`;
      const words = Array.from({ length: 100_000 }, (_, n) => `w${n.toString(36)}x`).join(' ');
      const verdict = { state: 'held', reason: 'too-many-redirects', evidence: { odd }, group: long } as const;
      await store.discover(
        found(`http://${long}.test/${long}`, { pattern: long, verdict, blockedBy: long }),
        found('/odd', { verdict }),
      );

      await store.visit('/page', `${words} last walrus`, ['/next'], ({ content }) => {
        Object.assign(content!, { title: odd, canonical: long });
        content!.links[0]!.text = odd;
      });
      await store.frontier.queueRevisits(RECRAWL);

      expect((await store.lookups.known([`http://${long}.test/${long}`])).size).toBe(1);
      expect((await store.row('/odd')).evidence).toEqual({ odd });
      expect((await store.views.links(0)).rows[0]!.text).toContain('"{x,y}" \\');
      expect([await store.find('"last walrus"'), await store.find('"walrus last"')]).toEqual([['/page'], []]);
    });
  });

  describe.skipIf(lacking)('views', () => {
    test('hosts and patterns come parked first, then by what waits', async () => {
      const store = await open();
      const parking = { reason: 'banned', evidence: {} } as const;
      await store.visit('/page', 'walrus', ['http://busy.test/1', 'http://busy.test/2', 'http://parked.test/']);
      await store.discover(found('http://outside.test/', { verdict: { state: 'skipped', reason: 'out-of-scope' } }));
      await store.commit({ parking: { host: 'parked.test', parking } });

      const { rows, total } = await store.views.hosts('', ALL);
      expect([total, ...rows.map(({ host }) => host)]).toEqual([3, 'parked.test', 'busy.test', HOST]);
      expect((await store.views.hosts('BUSY', ALL)).rows).toMatchObject([{ counts: { queued: 2 }, parking: null }]);
      expect(await store.views.parkedHosts()).toEqual([{ host: 'parked.test', parking }]);
      expect((await store.views.patterns(undefined, 'waiting', ALL)).rows[0]).toMatchObject({
        host: 'busy.test',
        growth: 2,
        yield: null,
      });
      expect((await store.views.patterns(HOST, 'size', ALL)).rows).toMatchObject([
        { counts: { indexed: 1 }, yield: 1 },
      ]);
    });

    test('lists of URLs are paged, filtered and scanned', async () => {
      const { views, ...store } = await open();
      const { id } = await store.visit('/page', 'walrus', ['/a', '/b']);

      const first = await views.urls({ state: 'queued', host: HOST }, 0, 1);
      expect([...first.rows, ...(await views.urls({}, first.next!, 9)).rows].map(({ url }) => url)).toEqual(
        ['/a', '/b'].map(keyOf),
      );
      expect(await views.scan(['indexed'], 0)).toMatchObject({
        rows: [{ id, blockedBy: null, role: 'page' }],
        next: null,
      });
      expect(await views.scan(['held'], 0)).toEqual({ rows: [], next: null });
      expect(await views.recentUrls(9)).toMatchObject([{ url: keyOf('/page'), title: 'Title', fetchedAt: 1000 }]);
      expect((await views.auditedUrls('indexed', 0, 9)).rows).toMatchObject([{ id }]);
      expect((await views.referrers(await store.idOf('/a'), 0, 9)).rows).toMatchObject([{ id, text: 'link' }]);
      expect((await views.fetches(0, 9)).rows).toMatchObject([{ withheld: false, dom: null }]);
    });

    test('a scan for some text leaves out only URLs that have it in no spelling', async () => {
      const { views, ...store } = await open();
      const respelled = ['/%ED%95%9C', 'http://xn--bj0bj06e.test/'];
      await store.commit({ discoveries: ['/hay', '/?q=a+b', '/?q=a\\b', ...respelled].map((path) => found(path)) });
      const scanned = async (text: string) => (await views.scanBriefly(0, text)).rows.map(({ key }) => key).sort();

      expect(await scanned('한')).toEqual(respelled.map(keyOf).sort());
      expect(await scanned('a b')).toContain(keyOf('/?q=a+b'));
      expect(await scanned('a\\b')).toContain(keyOf('/?q=a\\b'));
      expect(await scanned('')).toHaveLength(5);
    });

    test('blocks in bulk leave the same counts as blocks among other changes', async () => {
      const [bulk, plain] = [await open(), await open()];
      const paths = Array.from({ length: 24 }, (_, n) => `http://h${n % 2}.test/${'abc'[n % 3]}/${n}`);
      const countsAfter = async (store: typeof bulk, round: number) => {
        const ids = await Promise.all(paths.map(store.idOf));
        const rules = ['/a/', null, '/b/', null, null];
        const updates = ids.map((id, n) => ({
          id,
          blockedBy: rules[(n * round) % rules.length] ?? null,
          ...(store === plain && { attempts: 0 }),
        }));
        await store.commit({ updates });
        const { views } = store;
        const patterns = (await views.patterns(undefined, 'size', ALL)).rows.map(({ pattern, counts }) => ({
          pattern,
          counts,
        }));
        return [await views.totals(), (await views.hosts('', ALL)).rows, patterns, (await views.history()).depths];
      };
      const verdictOf = (n: number) => ({ state: n % 7 < 2 ? 'held' : 'queued' }) as const;
      for (const store of [bulk, plain])
        await store.commit({
          discoveries: paths.map((path, n) =>
            found(path, { pattern: path.replace(/\d+$/, '{n}'), depth: n % 4, verdict: verdictOf(n) }),
          ),
        });

      for (const round of [1, 2, 5, 3]) expect(await countsAfter(bulk, round)).toEqual(await countsAfter(plain, round));
    });

    test('a search of many URLs gives what it has at the deadline, and can go on from there', async () => {
      const { views, ...store } = await open();
      const hay = Array.from({ length: URLS_PER_RANGE + 1 }, (_, i) => found(`/hay/${i}`, { blockedBy: '/hay/' }));
      await store.commit({ discoveries: [found('/needle/1'), ...hay, found('http://other.test/needle/2')] });
      const [early, late] = [{ url: keyOf('/needle/1') }, { url: 'http://other.test/needle/2' }];

      for (const filter of [{ containing: 'NEEDLE' }, { state: 'queued' } as const]) {
        const first = await views.urls(filter, 0, 9, 0);
        expect(first).toMatchObject({ rows: [early], complete: false });
        expect(await views.urls(filter, first.next!, 9, 0)).toMatchObject({ rows: [late], next: null });
        expect(await views.urls(filter, 0, 9)).toMatchObject({ rows: [early, late], next: null });
        expect(await views.urls(filter, 0, 1, 0)).not.toHaveProperty('complete');
      }
      expect((await views.urls({ state: 'blocked' }, 0, 1)).rows).toMatchObject([{ url: keyOf('/hay/0') }]);
      expect(await views.urlsOfSmallHosts('other.', '')).toMatchObject([{ key: late.url }]);
      expect(await views.urlsOfSmallHosts('nowhere', '')).toEqual([]);
      expect(await views.urlsOfSmallHosts(HOST, '')).toBeNull();
    });

    test('so does a search of a long log, which misses no entry where two ranges of ids meet', async () => {
      const { views, ...store } = await open();
      const rules = Array.from({ length: LOG_ENTRIES_PER_RANGE + 2 }, (_, i) => (i < 4 ? `needle ${i}` : 'hay'));
      await store.commit({ log: rules.map((rule) => ({ kind: 'operator', code: 'block', facts: { rule } })) });
      const needles = (...numbers: number[]) => numbers.map((i) => ({ facts: { rule: `needle ${i}` } }));

      const first = await views.log({ text: 'needle' }, {}, 9, 0);

      expect(first).toMatchObject({ rows: needles(3, 2), complete: false });
      expect(await views.log({ text: 'needle' }, { before: first.next! }, 9, 0)).toMatchObject({
        rows: needles(1, 0),
        next: null,
      });
      expect((await views.log({ text: 'needle' }, {}, 9)).rows).toMatchObject(needles(3, 2, 1, 0));
      expect((await views.log({ text: 'hay' }, { after: 0 }, 9999)).rows).toHaveLength(rules.length - 4);
    });

    test('notes, samples, the log, robots.txt and detector state come back as written', async () => {
      const { views, ...store } = await open();
      const outcomes = { indexed: 3, fetched: 0, duplicate: 0, redirected: 0, failed: 1 };
      const samples = [1000, 2000].map((at) => ({ at, seconds: 1, ...outcomes, queued: at, held: 0, responseMs: 2.5 }));
      const robots = { origin: ORIGIN, host: HOST, status: 404, body: new Uint8Array(), fetchedAt: 1, expiresAt: 2 };
      const states = (...entries: [string, number[]][]) =>
        new Map(entries.map(([name, bytes]) => [name, Uint8Array.from(bytes)]));
      for (const sample of samples)
        await store.commit({ sample, robots, notes: { phase: 'paused', elapsedMs: sample.at } });
      await store.commit({ detectorState: states(['a/0', [1]], ['a/1', [2]], ['ab/0', [3]]) });
      await store.commit({
        detectorState: states(['a/1', []]),
        log: [{ kind: 'operator', code: 'block', facts: { rule: 'Walrus' } }],
      });
      await store.commit({
        visits: [await visitOf(999, '/erased', 'meanwhile')],
        log: [{ kind: 'crawl', code: 'started' }],
      });

      expect(await views.notes()).toMatchObject({ phase: 'paused', elapsedMs: 2000, problem: null });
      expect(await views.history()).toEqual({ samples, statuses: [], depths: [] });
      expect(await views.robots(HOST)).toMatchObject([{ status: 404, expiresAt: 2 }]);
      expect([...(await store.lookups.detectorState('a/')).keys()]).toEqual(['a/0']);
      expect((await views.log({ text: 'walrus' }, {}, 9)).rows).toMatchObject([{ code: 'block' }]);
      expect((await views.log({ kind: 'crawl', text: '' }, { after: 0 }, 9)).rows).toMatchObject([{ code: 'started' }]);
    });
  });
});
