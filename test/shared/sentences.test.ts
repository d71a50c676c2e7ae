import { expect, test } from 'vitest';
import { failures, usageErrors } from '../../shared/codes/errors.ts';
import type { Facts, Language } from '../../shared/codes/phrases.ts';
import { describeReason } from '../../shared/codes/reasons.ts';
import { CrawldeckError, describeProblem, toProblem } from '../../shared/problem.ts';
import { describeLogEntry } from '../../shared/text/log.ts';
import { describeWait } from '../../shared/text/waits.ts';

const placeholders = (text: string) => [...new Set(text.match(/\{\{\w+/g))].sort();

test('every error names the same facts in both languages', () => {
  for (const [code, { en, ko }] of Object.entries({ ...usageErrors, ...failures }))
    expect([code, placeholders(ko)]).toEqual([code, placeholders(en)]);
});

test('a problem that wraps a reason is described in full in either language', () => {
  const problem = toProblem(
    new CrawldeckError('no-root-fetched', { url: 'http://a.test/', reason: 'dns-failed', host: 'a.test' }),
  );

  expect(problem.message).toBe('http://a.test/ could not be crawled: The name a.test could not be resolved.');
  expect(describeProblem(problem, 'ko')).toContain('a.test 이름을 찾을 수 없습니다');
});

test('a fact that looks like a placeholder stays as it is, and an unknown code is shown bare', () => {
  expect(describeReason('blacklisted', { rule: '{{rule}}$&' }, 'en')).toContain('{{rule}}$&');
  expect(describeReason('constructor', null, 'en')).toBe('constructor');
});

const logged = (code: string, facts: Facts, language: Language = 'en') =>
  describeLogEntry({ kind: 'operator', code, reason: null, facts }, language);

test('a noun agrees with its count, and long numbers are grouped unless they are ports', () => {
  expect(logged('roots-added', { urls: 1 })).toBe('You added 1 root.');
  expect(logged('roots-added', { urls: 120_000 })).toBe('You added 120,000 roots.');
  expect(new CrawldeckError('port-in-use', { port: 18_080, detail: 'taken' }).message).toContain('18080');
});

test('a changed setting is logged in the words of the Settings screen', () => {
  expect(logged('setting-changed', { name: 'maxPages', value: '500' })).toBe('You set "Pages in total" to 500');
  expect(logged('setting-changed', { name: 'maxPages', value: 'null' })).toBe('You cleared "Pages in total".');
  expect(logged('setting-changed', { name: 'scope', value: '"any"' }, 'ko')).toBe(
    '"링크를 따라갈 범위" 설정을 바꿨습니다: 제한 없음',
  );
});

test('a wait says how long is left', () => {
  expect(describeWait({ kind: 'retry-after', until: 13_000 }, 'en', 1000)).toBe('The host asked us to wait, 12 s left');
});
