import { expect, test } from 'vitest';
import { mix } from '../../../../main/crawl/traps/features/hash.ts';
import { HashTable } from '../../../../main/crawl/traps/state/hash-table.ts';
import { HostCache, MAX_CACHE_BYTES, MAX_HOSTS } from '../../../../main/crawl/traps/state/host-cache.ts';
import { RecordTable } from '../../../../main/crawl/traps/state/record-table.ts';
import type { HostState } from '../../../../main/crawl/traps/state/tables.ts';

const cacheOver = (saved = new Map<string, Uint8Array>()) =>
  new HostCache(
    async () => saved,
    (_, state) => state,
  );

function addManyClauses({ clauses }: HostState, seed: number) {
  for (let n = 1; n <= 50_000; n++) clauses.set(mix(n, seed), n);
}

test('a hash table at its limit forgets the oldest entries and grows no further', () => {
  const table = new HashTable(1024);

  for (let n = 1; n <= 50_000; n++) table.set(mix(n, 0), n);

  expect(table.bytes).toBeLessThanOrEqual(2 * 1024 * 8);
  expect([1, 49_500, 50_000].map((n) => table.get(mix(n, 0)))).toEqual([0, 49_500, 50_000]);
});

test('a record table at its limit drops the records that went unedited longest', () => {
  const table = new RecordTable<number>(100);

  for (let id = 0; id < 1000; id++) table.edit(id, id);

  expect(table.size).toBeLessThanOrEqual(100);
  expect([table.get(0), table.get(999)]).toEqual([undefined, 999]);
});

test('quiet hosts are unloaded once memory is full, and come back as they were', async () => {
  const saved = new Map<string, Uint8Array>();
  const hosts = cacheOver(saved);
  for (let host = 0; host < 80; host++) {
    addManyClauses(hosts.edit(`host${host}`), host);
    for (const [name, blob] of hosts.save([])) saved.set(name, blob);
  }

  expect(hosts.names().reduce((sum, name) => sum + hosts.peek(name)!.bytes, 0)).toBeLessThanOrEqual(MAX_CACHE_BYTES);
  expect(hosts.peek('host0')).toBeUndefined();
  await hosts.load('host0');
  expect(hosts.edit('host0').clauses.get(mix(777, 0))).toBe(777);
});

test('among very many hosts the small ones are unloaded, and a large one stays', () => {
  const hosts = cacheOver();
  addManyClauses(hosts.edit('large'), 0);
  for (let host = 0; host < 2 * MAX_HOSTS; host++) {
    hosts.edit(`host${host}`);
    hosts.save([]);
  }

  expect(hosts.names()).toHaveLength(MAX_HOSTS);
  expect(hosts.names()).toContain('large');
});
