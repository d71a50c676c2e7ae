import { expect, test } from 'vitest';
import { CrawldeckError, describeProblem, toProblem } from '../../shared/problem.ts';
import { failures, usageErrors } from '../../shared/text/errors.ts';
import { describeReason } from '../../shared/text/reasons.ts';
import { describeWait } from '../../shared/text/waits.ts';

const placeholders = (text: string) => [...new Set(text.match(/\{\{\w+\}\}/g))].sort();

test('every error names the same facts in both languages', () => {
  for (const [code, { en, ko }] of Object.entries({ ...usageErrors, ...failures }))
    expect([code, placeholders(ko)]).toEqual([code, placeholders(en)]);
});

test('a problem that wraps a reason is told whole in either language', () => {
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

test('a wait says how long is left', () => {
  expect(describeWait({ kind: 'retry-after', until: 13_000 }, 'en', 1000)).toBe('The host asked us to wait, 12 s left');
});
