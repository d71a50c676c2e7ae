import { expect, onTestFinished, test, vi } from 'vitest';
import { reindexDisplay } from '../../main/cli/reindex-progress.ts';

test('in a log, a rebuild of the index is told after a second, and then every five', () => {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  vi.stubEnv('TERM', 'dumb');
  onTestFinished(() => void (write.mockRestore(), vi.unstubAllEnvs()));
  let now = 0;
  const show = reindexDisplay(() => now);

  for (; now <= 8000; now += 500)
    show({ type: 'reindexing', crawl: 'a', done: now, total: 8000, finished: now === 8000 });

  expect(write.mock.calls.flat()).toEqual([
    'Updating the search index, once: 1,000 of 8,000 pages\n',
    'Updating the search index, once: 6,000 of 8,000 pages\n',
  ]);
});
