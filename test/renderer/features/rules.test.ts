import { expect, test } from 'vitest';
import { rulesCovering } from '../../../renderer/features/rules/suggestions.ts';

test('the rules offered for a URL widen from itself to its host', () => {
  expect(rulesCovering('http://a.org:81/docs/7?x=/y', 'a.org:81/docs/{n}?x').map(([, rule]) => rule)).toEqual([
    'exact:http://a.org:81/docs/7?x=/y',
    'a.org:81/docs/{n}?x',
    'http://a.org:81/docs/',
    'a.org:81',
  ]);
});
