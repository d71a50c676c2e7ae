import { describe, expect, test } from 'vitest';
import { cliJson } from '../support/cli.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { clusterOn, eventually, holdAnswers, SLOW, webOf } from './cluster.ts';

const postgres = ownPostgres();
const PER_HOST = 2;

/** Two workers in the middle of a crawl. The victim has requests in flight, which the server has yet to answer. */
async function underWay() {
  const web = await webOf({ hosts: 8, pages: 60 });
  const cluster = clusterOn(postgres);
  const steady = cluster.start('crawl', ...web.roots, ...web.options, '--delay', '1500', '--timeout', '200000');
  await cluster.exists();
  const victim = cluster.worker('victim', '--lease', '5000');
  await eventually(async () => (await cluster.leases()).victim).toBe(4);
  const answer = holdAnswers(web);
  await cluster.run('set', '--delay', '0');
  const inFlight = async () => {
    const rows = await cluster.query(
      `SELECT key FROM urls JOIN leases USING (host_id) JOIN workers w ON w.id = worker_id WHERE name = 'victim' AND state = 'fetching'`,
    );
    return rows.map(({ key }) => key as string).filter((key) => web.requested().includes(key));
  };
  await eventually(inFlight).not.toEqual([]);

  /** Every page is there, stored once. Only what was in flight at the fault was asked for again. */
  async function expectNothingLost(affectedHosts: number) {
    expect(await cluster.indexed()).toEqual(web.urls);
    expect(await cluster.storedTwice()).toEqual([]);
    expect(web.requested().length - web.urls.length).toBeLessThanOrEqual(affectedHosts * PER_HOST);
    expect((await cliJson('status', ...cluster.where)).counts).toMatchObject({
      indexed: web.urls.length,
      queued: 0,
      fetching: 0,
    });
  }
  return { web, cluster, steady, victim, answer, inFlight, expectNothingLost };
}

describe.skipIf(postgres.lacking)('nothing is lost', SLOW, () => {
  test('when a worker is killed', async () => {
    const { cluster, steady, victim, answer, expectNothingLost } = await underWay();

    victim.child.kill('SIGKILL');
    await victim.done;
    answer();

    expect((await steady.done).code).toBe(0);
    await expectNothingLost(4);
    expect((await cluster.run('export', 'log')).stdout).toMatch(/worker-lost.*victim/);
  });

  test('when a worker is frozen past its lease, and what it brings on waking does not land', async () => {
    const { web, cluster, steady, victim, answer, inFlight, expectNothingLost } = await underWay();
    const [late] = await inFlight();

    victim.child.kill('SIGSTOP');
    // Its answers wait in its sockets. The crawl is kept from ending without it.
    answer();
    let finish = () => {};
    const finishing = new Promise<void>((resolve) => (finish = resolve));
    web.beforeAnswer = async (host, path) => host === 'site0.test' && path === '/page-59' && finishing;
    // A block does not wait for it beyond its lease.
    expect((await cluster.run('block', 'elsewhere.test')).code).toBe(0);
    const fetchesOf = () =>
      cluster.query(`SELECT f.id, at FROM fetches f JOIN urls u ON u.id = url_id WHERE key = '${late}'`);
    await eventually(fetchesOf).toHaveLength(1);
    const stored = await fetchesOf();
    victim.child.kill('SIGCONT');
    await eventually(cluster.leases).toHaveProperty('victim');
    finish();

    expect([(await steady.done).code, (await victim.done).code]).toEqual([0, 0]);
    expect(web.requested().filter((url) => url === late)).toHaveLength(2);
    expect(await fetchesOf()).toEqual(stored);
    await expectNothingLost(4);
  });

  test('when PostgreSQL crashes and starts again', async () => {
    const { steady, victim, answer, expectNothingLost } = await underWay();

    await postgres.crash();
    answer();
    await postgres.start();

    expect([(await steady.done).code, (await victim.done).code]).toEqual([0, 0]);
    await expectNothingLost(8);
  });
});
