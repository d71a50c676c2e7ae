import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { leanNodeFetch, NODE_FETCH_ENTRY } from './scripts/lean-node-fetch.js';

/** Start real processes and windows, and mostly wait for them. Some check gaps, leases or timeouts. */
const SYSTEM = [
  'test/{cli,cluster,e2e,faults}/**/*.test.ts',
  'test/crawl/render/**/*.test.ts',
  'test/crawl/fetch/like-chromium.test.ts',
];

/** Keep every core busy, and check no timing. */
const HEAVY = ['test/{shipping,sites}/**/*.test.ts', 'test/crawl/traps/{benchmark,simulation}.test.ts'];

/** vitest's default is a single worker on two cores, which leaves both idle while a test waits. */
const workers = (minimum) => Math.max(minimum, availableParallelism() - 1);

const withLeanNodeFetch = {
  name: 'with-lean-node-fetch',
  transform: (source, path) => (NODE_FETCH_ENTRY.test(path) ? leanNodeFetch(source) : null),
};

/** Projects run one after another, so a heavy test never starves one that checks timing. */
const project = (groupOrder, name, options) => ({
  plugins: [withLeanNodeFetch],
  test: {
    name,
    ...options,
    sequence: { groupOrder },
    server: { deps: { inline: [NODE_FETCH_ENTRY] } },
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 90_000,
    hookTimeout: 120_000,
    // The default of one second is too short on a busy machine.
    expect: { poll: { timeout: 20_000 } },
  },
});

export default defineConfig({
  test: {
    globalSetup: ['test/support/global-setup.ts'],
    projects: [
      project(1, 'quick', { include: ['test/**/*.test.ts'], exclude: [...SYSTEM, ...HEAVY], maxWorkers: workers(3) }),
      project(2, 'system', { include: SYSTEM, maxWorkers: workers(2) }),
      project(3, 'heavy', { include: HEAVY, maxWorkers: workers(2) }),
    ],
  },
});
