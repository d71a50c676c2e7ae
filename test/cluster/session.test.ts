import { describe, expect, onTestFinished, test } from 'vitest';
import { FRONT_RANK } from '../../main/model/batch.ts';
import { found, HOST, keyOf, newDatabase, opened, visitOf } from '../store/stores.ts';
import { ownPostgres } from '../support/own-postgres.ts';

const postgres = ownPostgres();

async function twoWorkers() {
  const address = postgres.newStore();
  const database = await newDatabase(address);
  const store = await opened(database);
  await store.discover('/page');
  async function join(name: string) {
    const session = await database.openSession({
      name,
      lease: 600_000,
      replaces: null,
      onStateChanged() {},
      onLost() {},
    });
    onTestFinished(() => session.leave());
    session.claimable.add(HOST);
    return Object.assign(session, { claim: () => session.store.frontier.claim(HOST, 1, 0, null) });
  }
  return { store, a: await join('a'), b: await join('b'), query: (sql: string) => postgres.query(sql, address) };
}

describe.skipIf(postgres.lacking)('the server', () => {
  test('gives a host to one of those that ask at once, and its URLs to that one only', async () => {
    const { a, b } = await twoWorkers();

    const leases = await Promise.all([a.acquire([HOST], 1), b.acquire([HOST], 1)]);

    expect(leases.flat()).toEqual([expect.objectContaining({ host: HOST, inherited: false })]);
    const [owner, other] = leases[0].length > 0 ? [a, b] : [b, a];
    expect([await other.claim(), await owner.claim()]).toMatchObject([[], [{ key: keyOf('/page') }]]);
  });

  test('refuses the write of a worker whose session has expired, although it does not know yet', async () => {
    const { store, a, b, query } = await twoWorkers();
    await a.acquire([HOST], 1);
    const visit = await visitOf((await a.claim())[0]!.id, '/page', 'late');

    await query("UPDATE workers SET expires_at = now() WHERE name = 'a'");

    await expect(a.store.commit({ visits: [visit], discoveries: [found('/late')] })).rejects.toMatchObject({
      code: 'lease-lost',
    });
    await b.evictExpiredWorkers();
    expect(await store.views.counts()).toMatchObject({ queued: 1, fetching: 0, indexed: 0 });
    expect(await b.acquire([HOST], 1)).toMatchObject([{ inherited: true }]);
  });

  test('queues the revisit of a worker that fell silent again, and leaves the page as it was', async () => {
    const { store, a, b, query } = await twoWorkers();
    await store.visit('/page', 'walrus');
    await store.frontier.queueRevisits({ states: ['indexed'] });
    await a.acquire([HOST], 1);
    await a.claim();

    await query("UPDATE workers SET expires_at = now() WHERE name = 'a'");
    await b.evictExpiredWorkers();

    expect(await store.views.totals()).toMatchObject({ counts: { indexed: 1 }, revisits: { queued: 1, fetching: 0 } });
    await b.acquire([HOST], 1);
    expect(await b.claim()).toMatchObject([{ earlier: { state: 'indexed' } }]);
  });

  test('refuses a write under an earlier epoch from a worker that is still live', async () => {
    const { store, a, b } = await twoWorkers();
    await a.acquire([HOST], 1);
    const visit = await visitOf((await a.claim())[0]!.id, '/page', 'late');
    await a.saveBackoffs([[HOST, 500_000]]);
    await a.release([HOST]);
    expect((await b.acquire([HOST], 1))[0]!.backoffMs).toBeGreaterThan(400_000);

    await expect(a.store.commit({ visits: [visit] })).rejects.toMatchObject({ code: 'lease-lost' });

    expect((await store.views.counts()).indexed).toBe(0);
  });

  test('loses no link that two workers find at once, whichever says nofollow', async () => {
    const { store, a, b } = await twoWorkers();
    const paths = Array.from({ length: 200 }, (_, n) => `http://host${n % 20}.test/${n}`);
    const followed = paths.map((path) => found(path, { referrerId: 1 }));
    const nofollow = paths.map((path) =>
      found(path, { referrerId: 1, verdict: { state: 'skipped', reason: 'nofollow' } }),
    );

    await Promise.all([a.store.commit({ discoveries: nofollow }), b.store.commit({ discoveries: followed.reverse() })]);

    expect(await store.views.counts()).toMatchObject({ queued: 201, skipped: 0 });
  });

  test('drops a verdict on a URL that has moved on since, but not a block', async () => {
    const { store } = await twoWorkers();
    const { id } = await store.visit('/page', 'walrus');

    await store.commit({
      updates: [{ id, expectedState: 'skipped', verdict: { state: 'queued' }, rank: FRONT_RANK, blockedBy: HOST }],
    });

    expect((await store.views.scan(null, 0)).rows).toMatchObject([{ state: 'indexed', blockedBy: HOST }]);
  });
});
