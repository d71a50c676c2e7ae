import { expect, test } from 'vitest';
import { noticeOf } from '../../main/desktop/notices.ts';
import { CrawldeckError, toProblem } from '../../shared/problem.ts';
import type { Status } from '../../shared/progress.ts';
import type { Detection } from '../../shared/rules.ts';
import { noCounts } from '../../shared/urls.ts';

const crawl = '/crawls/a';
const ended = (status: Partial<Status>) =>
  ({ type: 'ended', crawl, status: { counts: { ...noCounts(), indexed: 7 }, ...status } as Status }) as const;

test("a trap is named in the operator's language, and leads to the Traps screen", () => {
  const detection = { kind: 'redirect-loop', pattern: 'example.org/loop/' } as Detection;

  expect(noticeOf({ type: 'trap', crawl, detection }, 'ko')).toEqual({
    title: '트랩 발견: 리디렉션 순환',
    body: 'example.org/loop/',
    screen: 'traps',
  });
});

test("a recrawl's end gives its counts, and leads to the Changes screen", () => {
  const changes = { new: 3, changed: 2, gone: 1, unchanged: 40 };

  expect(noticeOf(ended({ phase: 'finished', changes }), 'en')).toMatchObject({
    body: expect.stringContaining('3 new'),
    screen: 'changes',
  });
});

test('a stall says for how long', () => {
  expect(noticeOf({ type: 'stalled', crawl, seconds: 120.4 }, 'en')?.body).toContain('120 seconds');
});

test('an end is announced, unless the operator brought it about', () => {
  const problem = toProblem(new CrawldeckError('disk-full', { folder: crawl }));

  expect(noticeOf(ended({ phase: 'finished' }), 'en')?.body).toContain('7 indexed');
  expect(noticeOf(ended({ phase: 'stopped', problem }), 'en')?.body).toBe(problem.message);
  expect(noticeOf(ended({ phase: 'stopped' }), 'en')).toBeUndefined();
});
