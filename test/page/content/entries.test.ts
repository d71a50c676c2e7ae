import { expect, test } from 'vitest';
import { lostOf, SHAPES } from '../../../bench/markdown/entries.ts';

test.each(Object.keys(SHAPES))('%s: every entry is kept, and nothing that the site repeats', async (shape) => {
  expect(await lostOf(shape)).toEqual({ lost: [], keepsTemplate: false });
});
