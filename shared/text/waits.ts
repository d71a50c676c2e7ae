import { say, type Phrase, type Wording } from '../codes/phrases.ts';
import { describeReason } from '../codes/reasons.ts';
import type { Wait, WaitKind } from '../progress.ts';

const waits: Record<WaitKind, Phrase> = {
  delay: { en: 'Gap between requests', ko: '요청 간격' },
  'crawl-delay': { en: 'Crawl-delay of robots.txt', ko: 'robots.txt의 Crawl-delay' },
  'slow-answers': { en: 'Slowed: answers are slow', ko: '응답이 느려 감속' },
  errors: { en: 'Backing off after errors', ko: '오류로 감속' },
  copies: { en: 'Slowed: keeps serving copies', ko: '중복이 많아 감속' },
  'retry-after': { en: 'The host asked us to wait', ko: '호스트가 대기를 요청함' },
  'page-retry': { en: 'Waiting to try again', ko: '재시도 대기' },
  robots: { en: 'Fetching robots.txt', ko: 'robots.txt 가져오는 중' },
  'host-limit': { en: 'Waiting for its answers', ko: '응답 대기' },
  'address-limit': { en: 'Sharing its address with other hosts', ko: '같은 주소의 다른 호스트 대기' },
  concurrency: { en: 'Waiting for a free connection', ko: '빈 연결 대기' },
  'rate-limit': { en: 'Limit on requests a minute', ko: '분당 요청 한도' },
  bandwidth: { en: 'Bandwidth limit', ko: '대역폭 한도' },
  reading: { en: 'Reading what it sent', ko: '받은 페이지 읽는 중' },
  checking: { en: 'Checking that it still answers', ko: '응답 여부 확인 중' },
  offline: { en: 'Waiting for the network', ko: '네트워크 연결 대기' },
  budget: { en: 'Page budget spent', ko: '페이지 한도 도달' },
  paused: { en: 'Paused', ko: '일시 정지' },
  parked: { en: 'Parked', ko: '수집 멈춤' },
};

const secondsLeft: Phrase = { en: '{{what}}, {{n}} s left', ko: '{{what}}, {{n}}초 남음' };
const minutesLeft: Phrase = { en: '{{what}}, {{n}} min left', ko: '{{what}}, {{n}}분 남음' };

export function describeWait(wait: Wait, wording: Wording, now: number): string {
  const what = say(waits[wait.kind], null, wording);
  if (wait.reason) return `${what}: ${describeReason(wait.reason, wait.evidence, wording)}`;
  if (wait.until === null) return what;
  const seconds = Math.max(0, wait.until - now) / 1000;
  if (seconds >= 120) return say(minutesLeft, { what, n: Math.round(seconds / 60) }, wording);
  return say(secondsLeft, { what, n: seconds.toFixed(seconds < 10 ? 1 : 0) }, wording);
}
