// Orders of events that a real crawl meets too seldom to be tested through one.
import { expect, test, vi } from 'vitest';
import { HostQueue, type HostQueueSetup } from '../../../main/crawl/engine/host-queue.ts';
import type { RateLimiter } from '../../../main/crawl/politeness/rate-limiter.ts';
import { noCounts } from '../../../shared/urls.ts';
import { fastClock } from '../../support/clock.ts';

/** A host with one URL queued. `parking` is what the store had of it when its queue began to load. */
function hostWithOneUrl(parking: Promise<object | null>, visit: () => Promise<void>) {
  const permit = { sent: vi.fn(), end: vi.fn() };

  let queued = true;
  const limiter = {
    pace: { changed: { notify() {} } },
    acquire: async () => permit,
    withUncommitted: (_: number, work: () => Promise<void>) => work(),
  };
  const setup = {
    run: {
      phase: 'running',
      clock: fastClock(1),
      settings: { retries: 0, maxDepth: null },
      track: (task: Promise<unknown>) => void task.catch(() => undefined),
    },
    store: {
      views: { host: async () => ({ counts: noCounts(), revisits: noCounts(), parking: await parking }) },
      frontier: { clearWaits: async () => {}, nextDue: async () => (queued ? 0 : null) },
    },
    write: async () => {},
    readyQueue: { add: (ready: HostQueue) => queueMicrotask(() => ready.start()) },
    budget: { setSpent() {}, spend() {}, allows: () => false },
    checks: {
      sessionOf: () => ({ lock: null, needsCheck: () => false, withholds: () => false, takeDoubt: () => null }),
    },
    robots: { forgetFailures() {} },
    renderer: { isBehindWith: () => false },
    visitor: {
      visit,
      async claimNext(...[, , , start]: [unknown, unknown, unknown, (url: object) => void]) {
        queued = false;
        start({ key: 'http://site.test/' });
        return 'started';
      },
    },
  };
  const queue = new HostQueue('site.test', limiter as unknown as RateLimiter, setup as unknown as HostQueueSetup);
  queue.wake();
  return { queue, permit };
}

test('a host that is unparked while its queue loads is fetched', async () => {
  let finishLoading: (parking: object) => void = () => {};
  const visit = vi.fn(async () => {});
  const { queue } = hostWithOneUrl(new Promise((resolve) => (finishLoading = resolve)), visit);

  await queue.unpark();
  finishLoading({ reason: 'rate-limited' });

  await expect.poll(() => visit.mock.calls.length).toBe(1);
});

test('a visit that fails before its request gives its permit back', async () => {
  const { permit } = hostWithOneUrl(Promise.resolve(null), () => Promise.reject(new Error('No plan.')));

  await expect.poll(() => permit.end.mock.calls.length).toBe(1);
});
