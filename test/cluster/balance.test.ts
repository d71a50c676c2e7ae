import fc from 'fast-check';
import { expect, test } from 'vitest';
import { balance } from '../../main/service/cluster/balance.ts';

test('from any start the hosts stop moving, with every host owned and none of them short of work', () => {
  const starts = fc
    .integer({ min: 1, max: 8 })
    .chain((workers) =>
      fc.tuple(fc.constant(workers), fc.array(fc.option(fc.nat(workers - 1)), { maxLength: 200, size: 'max' })),
    );
  fc.assert(
    fc.property(starts, fc.boolean(), ([count, owners], lopsided) => {
      const workers = Array.from({ length: count }, (_, n) => `w${n}`);
      const busyHosts = owners.map((owner, n) => ({
        host: `h${n}`,
        owner: lopsided ? 'w0' : owner === null ? null : `w${owner}`,
      }));
      const give = (hosts: string[], owner: string | null) => {
        for (const busy of busyHosts) if (hosts.includes(busy.host)) busy.owner = owner;
        return hosts.length;
      };
      const round = () =>
        workers.reduce((moves, worker) => {
          const { wanted, free, surplus } = balance(worker, workers, busyHosts, new Set());
          return moves + give(surplus, null) + give(free.slice(0, wanted), worker);
        }, 0);

      for (let rounds = 0; rounds < 30; rounds++) round();

      expect(round()).toBe(0);
      const loads = workers.map((worker) => busyHosts.filter(({ owner }) => owner === worker).length);
      expect(busyHosts.filter(({ owner }) => owner === null)).toEqual([]);
      expect(Math.min(...loads)).toBeGreaterThanOrEqual(Math.floor((0.8 * busyHosts.length) / count));
    }),
    { numRuns: 300 },
  );
});
