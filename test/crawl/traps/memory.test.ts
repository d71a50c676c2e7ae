import { expect, test } from 'vitest';
import { fingerprintsOf } from '../../../main/crawl/traps/features/fingerprints.ts';
import { mix } from '../../../main/crawl/traps/hash.ts';
import { Ledger } from '../../../main/crawl/traps/memory/ledger.ts';
import { Memories, MEMORY_BYTES, MOST_HOSTS } from '../../../main/crawl/traps/memory/memories.ts';
import { Shelf } from '../../../main/crawl/traps/memory/shelf.ts';
import { createDetectors } from '../../../main/crawl/traps/pipeline.ts';
import { parseHtml } from '../../../main/page/html/parse-html.ts';
import { TrapSettings } from '../../../shared/trap-settings.ts';
import { page, prose } from '../../support/site.ts';

test('a ledger at its limit forgets the oldest entries and grows no further', () => {
  const ledger = new Ledger(1024);

  for (let n = 1; n <= 50_000; n++) ledger.set(mix(n, 0), n);

  expect(ledger.bytes).toBeLessThanOrEqual(2 * 1024 * 8);
  expect([1, 49_500, 50_000].map((n) => ledger.get(mix(n, 0)))).toEqual([0, 49_500, 50_000]);
});

test('a shelf at its limit drops the records that went unedited longest', () => {
  const shelf = new Shelf<number>(100);

  for (let id = 0; id < 1000; id++) shelf.edit(id, () => id);

  expect(shelf.size).toBeLessThanOrEqual(100);
  expect([shelf.get(0), shelf.get(999)]).toEqual([undefined, 999]);
});

test('quiet hosts are put away once memory is full, and come back as they were', async () => {
  const saved = new Map<string, Uint8Array>();
  const memories = new Memories(async () => saved);
  const save = () => memories.save([]).forEach((blob, name) => saved.set(name, blob));
  for (let host = 0; host < 80; host++) {
    const { clauses } = memories.of(`host${host}`);
    for (let n = 1; n <= 50_000; n++) clauses.set(mix(n, host), n);
    save();
  }

  const resident = memories.names().reduce((sum, name) => sum + memories.peek(name)!.bytes, 0);
  expect(resident).toBeLessThanOrEqual(MEMORY_BYTES);
  expect(memories.peek('host0')).toBeUndefined();
  await memories.load('host0');
  expect(memories.of('host0').clauses.get(mix(777, 0))).toBe(777);
});

test.for([true, false])(
  'a host that serves copies is slowed until it brings new pages (setting: %s)',
  async (slowdown) => {
    const detectors = createDetectors({ settings: TrapSettings.parse({ slowdown }), loadState: async () => new Map() });
    await detectors.load('a.test');
    let fetched = 0;
    const slowdownAfter = (textOf: (n: number) => string) => {
      for (let n = 0; n < 50; n++) {
        const key = `http://a.test/${fetched++}`;
        const parsed = parseHtml(page('Title', textOf(n)), { url: key });
        const read = { ...parsed, checksum: key, fingerprints: fingerprintsOf(parsed, key) };
        const way = { key, depth: 1, referrer: null, lineage: null, revisit: false };
        detectors.observe({
          ...way,
          status: 200,
          headers: [],
          failure: null,
          page: read,
          redirect: null,
          newLinks: new Set(),
          exactCopyOf: null,
        });
      }
      return detectors.slowdown('a.test');
    };

    expect(slowdownAfter(() => prose('same')) > 3).toBe(slowdown);
    expect(slowdownAfter((n) => prose(`${n}`))).toBe(1);
  },
);

test('among very many hosts the small ones are put away, and a large one stays', () => {
  const memories = new Memories(async () => new Map());
  for (let n = 1; n <= 50_000; n++) memories.of('large').clauses.set(mix(n, 0), n);
  for (let host = 0; host < 2 * MOST_HOSTS; host++) {
    memories.of(`host${host}`);
    memories.save([]);
  }

  expect(memories.names()).toHaveLength(MOST_HOSTS);
  expect(memories.names()).toContain('large');
});
