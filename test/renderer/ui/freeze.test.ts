import { expect, test } from 'vitest';
import { keepOrder } from '../../../renderer/ui/freeze.ts';

test('frozen rows keep their order and take their new values', () => {
  expect(keepOrder(['a1', 'b1'], ['c1', 'b2'], (row) => row[0]!)).toEqual(['a1', 'b2']);
});
