import { describe, expect, test } from 'vitest';
import { FAULTS, SIZES, tryFault } from '../../bench/faults/faults.ts';
import { Trial } from '../../bench/faults/trial.ts';
import { differences } from '../../bench/faults/verify.ts';

// Only Linux has prlimit and many loopback addresses.
describe.skipIf(process.platform !== 'linux')('a finished crawl', { timeout: 300_000 }, () => {
  test.each(Object.keys(FAULTS))('is whole after: %s', async (name) => {
    expect((await tryFault(name, SIZES.quick, process.env.SEED ?? '1')).wrong).toEqual([]);
  });

  test('that lacks a page fails the check', () =>
    Trial.run({ hosts: 1, pagesPerHost: 5 }, async (trial) => {
      await trial.start([...trial.crawlArguments, '--max-pages', '4']).succeeded();

      expect((await differences(trial)).join('\n')).toMatch(/queued instead of indexed\nsearch for/);
    }));
});
