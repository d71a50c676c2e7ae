import { expect, test } from 'vitest';
import { excerpt } from '../../../renderer/screens/hosts/excerpt.ts';

test('a long robots.txt is shown in part, but never without the line that decided', () => {
  const file = Array.from({ length: 5000 }, (_, index) => `Disallow: /${index + 1}`).join('\r\n');
  const { lines, leftOut } = excerpt(file, [4321]);
  expect(lines).toContainEqual({ number: 4321, text: 'Disallow: /4321' });
  expect([lines.length, leftOut]).toEqual([205, 4795]);
});
