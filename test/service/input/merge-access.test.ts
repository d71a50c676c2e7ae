import { expect, test } from 'vitest';
import { mergeAccess } from '../../../main/service/input/merge-access.ts';
import { Access, AccessChange } from '../../../shared/settings.ts';

const origin = 'https://a.test';
const site = { origin, basicAuth: 'kim:hush', headers: { 'X-Key': '1' }, cookie: 'a=1; b=2' };
const saved = Access.parse({ sites: [site], proxy: 'http://lee:p@ss@proxy.test:3128' });
const sitesAfter = (...changes: object[]) =>
  mergeAccess(saved, AccessChange.parse({ sites: changes.map((change) => ({ origin, ...change })) })).sites;

test('a change to a site’s credentials keeps what it does not name', () => {
  expect(sitesAfter({ cookie: 'b=3; c=4' })).toEqual([{ ...site, cookie: 'a=1; b=3; c=4' }]);
  expect(sitesAfter({ basicAuth: 'kim:new' })).toEqual([{ ...site, basicAuth: 'kim:new' }]);
  expect(sitesAfter({ headers: { 'X-Other': '2' } })).toEqual([{ ...site, headers: { 'X-Key': '1', 'X-Other': '2' } }]);
  expect(sitesAfter({ headers: { 'x-key': '2' } })).toEqual([{ ...site, headers: { 'x-key': '2' } }]);
});

test('an Authorization header and a password replace each other', () => {
  const token = { headers: { Authorization: 'Bearer t' } };

  expect(sitesAfter(token)[0]).not.toHaveProperty('basicAuth');
  expect(sitesAfter(token, { basicAuth: site.basicAuth })).toEqual([site]);
});

test('an origin alone removes its credentials, and what follows starts afresh', () => {
  expect(sitesAfter({})).toEqual([]);
  expect(sitesAfter({}, { cookie: 'c=4' })).toEqual([{ origin, headers: {}, cookie: 'c=4' }]);
});

test.each([
  ['http://other.test:8080', 'http://lee:p@ss@other.test:8080'],
  ['proxy.test:8080', 'lee:p@ss@proxy.test:8080'],
  ['http://lee@proxy.test:8080', 'http://lee:p@ss@proxy.test:8080'],
  ['http://kim:new@proxy.test:8080', 'http://kim:new@proxy.test:8080'],
  ['http://kim@proxy.test:8080', 'http://kim@proxy.test:8080'],
  ['http://@proxy.test:8080', 'http://proxy.test:8080'],
  [null, null],
])('the proxy %s is saved as %s', (proxy, expected) => {
  expect(mergeAccess(saved, { proxy }).proxy).toBe(expected);
});
