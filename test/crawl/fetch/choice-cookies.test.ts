import { expect, test } from 'vitest';
import { repeatsChoice } from '../../../main/crawl/fetch/choice-cookies.ts';

test.for([
  ['?lang=fr', 'locale', 'FR', true],
  ['?per_page=50', 'shop_per_page', '50', true],
  ['?advm=1&udc=1', 'display', 'n%3D50%2Cadvm%3D1', true],
  ['?sort=price', 'view', '%7B%22sort%22%3A%22price%22%7D', true],
  ['?page=2', 'visits', '2', false],
  ['?over18=yes', 'over18', 'yes', false],
  ['?sid=9f3a61c0d2', 'sid', '9f3a61c0d2', false],
  ['?lang=fr', 'session', 'fr0a61c0d2', false],
  ['?q=', 'session', '', false],
] as const)('%s is repeated by the cookie %s=%s: %s', ([query, name, value, repeats]) => {
  expect(repeatsChoice(name, value, new URL(`http://example.test/${query}`))).toBe(repeats);
});
