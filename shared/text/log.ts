import { say, sayCode, type Language, type Phrase, type Wording } from '../codes/phrases.ts';
import { describeReason } from '../codes/reasons.ts';
import { nameTrap } from '../codes/traps.ts';
import { describeLoss, ImportLoss } from '../import.ts';
import { describeProblem } from '../problem.ts';
import type { LogEntry } from '../progress.ts';
import { nameSetting } from '../setting-names.ts';
import type { UrlState } from '../urls.ts';
import { describeAction } from './actions.ts';
import { describeValue } from './setting-values.ts';

const decisions: Record<UrlState, Phrase> = {
  queued: { en: 'Queued.', ko: '대기열에 넣음.' },
  fetching: { en: 'Fetching.', ko: '가져오는 중.' },
  indexed: { en: 'Indexed.', ko: '색인함.' },
  fetched: { en: 'Fetched, not indexed.', ko: '가져왔으나 색인하지 않음.' },
  duplicate: { en: 'A copy.', ko: '중복.' },
  redirected: { en: 'Redirected.', ko: '리디렉션.' },
  failed: { en: 'Failed.', ko: '실패.' },
  skipped: { en: 'Skipped.', ko: '건너뜀.' },
  held: { en: 'Held.', ko: '보류.' },
  blocked: { en: 'Blocked.', ko: '차단.' },
};

const events = {
  started: { en: 'The crawl started.', ko: '수집을 시작했습니다.' },
  finished: {
    en: 'The crawl finished with {{queued|URL|URLs}} queued.',
    ko: '수집이 끝났습니다. 대기 중인 URL은 {{queued}}개입니다.',
  },
  failed: { en: 'The crawl stopped: {{problem}}', ko: '수집이 멈췄습니다: {{problem}}' },
  'room-again': { en: 'The disk was full, and has room again.', ko: '가득 찼던 디스크에 다시 공간이 생겼습니다.' },
  recovered: {
    en: '{{urls|request that was in flight is|requests that were in flight are}} queued again.',
    ko: '진행 중이던 요청 {{urls}}개를 다시 대기열에 넣었습니다.',
  },
  'worker-joined': { en: 'The worker {{name}} joined.', ko: '{{name}} 워커가 참여했습니다.' },
  'worker-left': { en: 'The worker {{name}} left.', ko: '{{name}} 워커가 나갔습니다.' },
  'worker-lost': {
    en: 'The worker {{name}} fell silent. Its hosts are free, and {{urls|request that was in flight is|requests that were in flight are}} queued again.',
    ko: '{{name}} 워커가 응답하지 않습니다. 맡고 있던 호스트를 풀고, 진행 중이던 요청 {{urls}}개를 다시 대기열에 넣었습니다.',
  },
  paused: { en: 'You paused the crawl.', ko: '수집을 일시 정지했습니다.' },
  resumed: { en: 'You resumed the crawl.', ko: '수집을 재개했습니다.' },
  stopped: { en: 'You stopped the crawl.', ko: '수집을 중지했습니다.' },
  recrawl: { en: 'A recrawl of {{urls|URL|URLs}} began.', ko: 'URL {{urls}}개의 재수집을 시작했습니다.' },
  'quick-recrawl': {
    en: 'A quick recrawl began with {{urls|URL|URLs}}.',
    ko: 'URL {{urls}}개에서 빠른 재수집을 시작했습니다.',
  },
  retry: {
    en: 'You queued {{urls|failed URL|failed URLs}} again.',
    ko: '실패한 URL {{urls}}개를 다시 대기열에 넣었습니다.',
  },
  'roots-added': { en: 'You added {{urls|root|roots}}.', ko: '시작 URL {{urls}}개를 추가했습니다.' },
  'roots-removed': { en: 'You removed {{urls|root|roots}}.', ko: '시작 URL {{urls}}개를 제거했습니다.' },
  remedy: { en: 'You chose a remedy: {{action}}', ko: '조치를 실행했습니다: {{action}}' },
  undo: { en: 'You undid: {{action}}', ko: '되돌렸습니다: {{action}}' },
  'setting-changed': { en: 'You set "{{name}}" to {{value}}', ko: '"{{name}}" 설정을 바꿨습니다: {{value}}' },
  'setting-cleared': { en: 'You cleared "{{name}}".', ko: '"{{name}}" 설정을 비웠습니다.' },
  'access-changed': { en: 'You changed the credentials or the proxy.', ko: '인증 정보 또는 프록시를 바꿨습니다.' },
  renamed: { en: 'You renamed the crawl to "{{name}}".', ko: '수집 이름을 바꿨습니다: "{{name}}"' },
  scheduled: {
    en: 'You scheduled a recrawl every {{hours|hour|hours}}.',
    ko: '{{hours}}시간마다 재수집하도록 예약했습니다.',
  },
  'scheduled-at': {
    en: 'You scheduled a recrawl at {{time}} on {{days|day|days}} of the week.',
    ko: '주 {{days}}회 {{time}}에 재수집하도록 예약했습니다.',
  },
  unscheduled: { en: 'You turned off scheduled recrawls.', ko: '재수집 예약을 껐습니다.' },
  block: { en: 'You blocked {{rule}}', ko: '차단했습니다: {{rule}}' },
  unblock: { en: 'You unblocked {{rule}}', ko: '차단을 해제했습니다: {{rule}}' },
  import: { en: 'You imported {{rules|blacklist rule|blacklist rules}}.', ko: '차단 규칙 {{rules}}개를 가져왔습니다.' },
  'remove-rules': {
    en: 'You removed {{rules|blacklist rule|blacklist rules}}.',
    ko: '차단 규칙 {{rules}}개를 제거했습니다.',
  },
  allow: { en: 'You allowed {{rule}}', ko: '허용했습니다: {{rule}}' },
  unallow: { en: 'You no longer allow {{rule}}', ko: '허용을 취소했습니다: {{rule}}' },
  hold: { en: 'You put a hold on {{rule}}', ko: '보류했습니다: {{rule}}' },
  unhold: { en: 'You lifted the hold on {{rule}}', ko: '보류를 해제했습니다: {{rule}}' },
  pace: {
    en: 'You set the gap between requests to {{host}} to {{delay}} ms.',
    ko: '{{host}}의 요청 간격을 {{delay}}ms로 바꿨습니다.',
  },
  'pace-cleared': {
    en: 'You put {{host}} back to the usual pace.',
    ko: '{{host}}의 요청 간격을 기본값으로 되돌렸습니다.',
  },
  'imported-visit': { en: 'A later visit in the archive begins.', ko: '아카이브의 다음 방문이 시작됩니다.' },
  imported: {
    en: 'You imported {{captures|capture|captures}} from an archive. Left out: {{lost}}.',
    ko: '아카이브에서 캡처 {{captures}}개를 가져왔습니다. 제외 {{lost}}개.',
  },
  'out-of-time': { en: 'The time limit was reached.', ko: '시간 한도에 도달했습니다.' },
  ignore: { en: 'You ignore the parameter {{rule}}', ko: '매개변수를 무시합니다: {{rule}}' },
  unignore: { en: 'You no longer ignore the parameter {{rule}}', ko: '매개변수 무시를 취소했습니다: {{rule}}' },
  front: { en: 'You moved {{rule}} to the front.', ko: '대기열 맨 앞으로 옮겼습니다: {{rule}}' },
  erase: { en: 'You erased {{urls|URL|URLs}} under {{rule}}', ko: 'URL {{urls}}개를 영구 삭제했습니다: {{rule}}' },
  'spam-overruled': { en: 'You marked this page as not spam: {{url}}', ko: '스팸이 아니라고 표시했습니다: {{url}}' },
  'spam-reinstated': {
    en: 'You left this page to the spam signals again: {{url}}',
    ko: '스팸 판정을 되돌렸습니다: {{url}}',
  },
  'robots-fetched': {
    en: 'robots.txt of {{origin}} answered {{status}}.',
    ko: '{{origin}}의 robots.txt가 {{status}} 코드로 응답했습니다.',
  },
  'robots-refused-elsewhere': {
    en: 'robots.txt of {{origin}} redirects to {{target}}, which refused the request.',
    ko: '{{origin}}의 robots.txt가 {{target}} 주소로 리디렉션되었고, 그곳에서 요청을 거부했습니다.',
  },
  'robots-failed': {
    en: '{{origin}} is put off until its robots.txt can be read.',
    ko: 'robots.txt를 읽을 수 있을 때까지 {{origin}} 수집을 미룹니다.',
  },
  'robots-ignored': {
    en: 'robots.txt, page directives and rel=nofollow of {{host}} are overridden, as you asked.',
    ko: '요청에 따라 {{host}}의 robots.txt, 페이지 지시문, rel=nofollow를 무시합니다.',
  },
  parked: { en: '{{host}} is parked.', ko: '{{host}} 수집을 멈췄습니다.' },
  'outage-check': {
    en: 'Asked for {{url}} again, to see whether the site is down.',
    ko: '사이트 장애 여부를 확인하려고 다시 요청했습니다: {{url}}',
  },
  'session-check': {
    en: 'Asked for {{url}} again, to see whether the sign-in still holds.',
    ko: '로그인이 유지되는지 확인하려고 다시 요청했습니다: {{url}}',
  },
  'ban-check': {
    en: 'Asked for {{url}} again, to see whether we are banned.',
    ko: '차단 여부를 확인하려고 다시 요청했습니다: {{url}}',
  },
  'made-up-address': {
    en: 'Tried the made-up address {{url}} (status {{status}}).',
    ko: '임의의 주소를 시험했습니다(상태 {{status}}): {{url}}',
  },
  'same-page-again': {
    en: 'Fetched {{url}} again, to see what changes by itself.',
    ko: '저절로 바뀌는 부분을 보려고 다시 가져왔습니다: {{url}}',
  },
  'trap-held': { en: '{{trap}}: holding {{pattern}}', ko: '{{trap}} 보류: {{pattern}}' },
  'trap-flagged': { en: '{{trap}}: watching {{pattern}}', ko: '{{trap}} 주시: {{pattern}}' },
  'trap-released': { en: '{{trap}}: released {{pattern}}', ko: '{{trap}} 해제: {{pattern}}' },
} satisfies Record<string, Phrase>;

export type LogCode = keyof typeof events | 'import-loss';

/** The log stores a setting's key and its value as JSON. This shows them as the Settings screen does. */
function describeChange(key: string, json: string, language: Language): string {
  const name = nameSetting(key, language);
  if (json === 'null' || json === '[]') return say(events['setting-cleared'], { name }, language);
  return say(events['setting-changed'], { name, value: describeValue(key, JSON.parse(json), language) }, language);
}

/** The part of an entry that its sentence is made from. */
export type LogEvent = Pick<LogEntry, 'kind' | 'code' | 'reason' | 'facts'>;

export function describeLogEntry({ kind, code, reason, facts }: LogEvent, wording: Wording): string {
  const language = wording === 'cli' ? 'en' : wording;
  if (code === 'setting-changed') return describeChange(String(facts?.name), String(facts?.value ?? null), language);
  if (code === 'import-loss') return describeLoss(ImportLoss.parse(facts), wording);
  const all = { ...facts };
  if (code === 'undo' || code === 'remedy')
    all.action = describeAction({ name: String(all.action), subject: String(all.subject) }, language);
  if (kind === 'trap' && typeof all.kind === 'string') all.trap = nameTrap(all.kind, language);
  if (typeof all.problem === 'string') all.problem = describeProblem({ code: all.problem, facts: all }, wording);
  const what = sayCode(kind === 'decision' ? decisions : events, code, all, wording);
  return reason ? `${what} ${describeReason(reason, facts, wording)}` : what;
}
