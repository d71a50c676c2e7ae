import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { migrations } from '../../main/store/sqlite/schema.ts';

const RELEASED = ['68c070e5840c11cbd7521b1ff6f0e6a5899b7d69e082e42d0ab089feadb77e55'];

// The steps are built from constants such as SLOW_PAGE_MS. To change one, write its old value into the step, and add a step.
test('released migration steps keep their text', () => {
  const digests = migrations.map((step) => createHash('sha256').update(step).digest('hex'));

  expect(digests.slice(0, RELEASED.length)).toEqual(RELEASED);
});
