import { defineText } from './translate.ts';

export const common = defineText('common', {
  cancel: { en: 'Cancel', ko: '취소' },
  close: { en: 'Close', ko: '닫기' },
  save: { en: 'Save', ko: '저장' },
  undo: { en: 'Undo', ko: '되돌리기' },
  block: { en: 'Block', ko: '차단' },
  blockThis: { en: 'Block {{what}}', ko: '{{what}} 차단' },
  allow: { en: 'Allow', ko: '허용' },
  resume: { en: 'Resume', ko: '재개' },
  recrawl: { en: 'Recrawl', ko: '재수집' },
  retryFailed: { en: 'Retry failed', ko: '실패 항목 재시도' },
  export: { en: 'Export', ko: '내보내기' },
  savedAs: { en: 'Saved as {{file}}', ko: '저장했습니다: {{file}}' },
  newMatches: {
    en: ['{{count}} new match for {{queries}}', '{{count}} new matches for {{queries}}'],
    ko: '{{queries}}: 새 결과 {{count}}개',
  },
  hasFinished: { en: '{{name}} has finished.', ko: '{{name}} 수집을 마쳤습니다.' },
  cachedCopy: { en: 'Cached copy', ko: '저장된 사본' },
  openOutside: { en: 'Open in browser', ko: '브라우저에서 열기' },
  loading: { en: 'Loading…', ko: '불러오는 중…' },
  loadFailed: { en: 'This could not be loaded', ko: '불러오지 못했습니다' },
  tryAgain: { en: 'Try again', ko: '다시 시도' },
  previous: { en: 'Previous page', ko: '이전 페이지' },
  next: { en: 'Next page', ko: '다음 페이지' },
  page: { en: 'Page {{page}}', ko: '{{page}}페이지' },
  andMore: { en: 'and {{count}} more', ko: '외 {{count}}개' },
  noMatch: { en: 'Nothing matches the filter', ko: '필터와 일치하는 항목이 없습니다' },
  stillLooking: { en: 'Still looking…', ko: '계속 찾는 중…' },
  allStates: { en: 'All states', ko: '모든 상태' },
  allHosts: { en: 'All hosts', ko: '모든 호스트' },
  url: { en: 'URL', ko: 'URL' },
  host: { en: 'Host', ko: '호스트' },
  pattern: { en: 'Pattern', ko: '패턴' },
  state: { en: 'State', ko: '상태' },
  status: { en: 'HTTP', ko: 'HTTP' },
  depth: { en: 'Depth', ko: '깊이' },
  actions: { en: 'Actions', ko: '작업' },
  seconds: { en: '{{n}} s', ko: '{{n}}초' },
  minutes: { en: '{{n}} min', ko: '{{n}}분' },
  hours: { en: '{{n}} h', ko: '{{n}}시간' },
  days: { en: '{{n}} days', ko: '{{n}}일' },
  newCrawl: { en: 'New crawl', ko: '새 수집' },
  preferences: { en: 'Preferences', ko: '환경 설정' },
});

export const stateName = defineText('states', {
  queued: { en: 'Queued', ko: '대기' },
  fetching: { en: 'Fetching', ko: '요청 중' },
  indexed: { en: 'Indexed', ko: '색인됨' },
  fetched: { en: 'Not indexed', ko: '색인 제외' },
  duplicate: { en: 'Duplicate', ko: '중복' },
  redirected: { en: 'Redirected', ko: '리디렉션' },
  failed: { en: 'Failed', ko: '실패' },
  skipped: { en: 'Skipped', ko: '건너뜀' },
  held: { en: 'Held', ko: '보류' },
  blocked: { en: 'Blocked', ko: '차단됨' },
});

export const stateMeaning = defineText('state-meanings', {
  queued: { en: 'Waiting for their turn', ko: '가져올 차례를 기다리는 URL' },
  indexed: { en: 'Fetched, and can be searched', ko: '가져와서 검색할 수 있는 페이지' },
  duplicate: { en: 'Copies of other pages', ko: '다른 페이지와 내용이 같은 페이지' },
  failed: { en: 'Got no usable answer', ko: '정상적인 응답을 받지 못한 URL' },
  skipped: { en: 'Left out by the scope, robots.txt or a limit', ko: '범위, robots.txt, 한도 때문에 제외한 URL' },
  held: {
    en: 'Kept but not fetched, by a trap detector or by you',
    ko: '트랩으로 보이거나 직접 보류해 가져오지 않은 URL',
  },
  blocked: { en: 'On the blacklist: not fetched, not searched', ko: '차단 목록에 있어 수집과 검색에서 뺀 URL' },
});

export const phaseName = defineText('phases', {
  running: { en: 'Running', ko: '수집 중' },
  paused: { en: 'Paused', ko: '일시 정지' },
  stopped: { en: 'Stopped', ko: '중지됨' },
  interrupted: { en: 'Interrupted', ko: '비정상 종료' },
  waiting: { en: 'Waiting', ko: '대기 중' },
  finished: { en: 'Finished', ko: '완료' },
  failed: { en: 'Failed', ko: '실패' },
});

export const changeName = defineText('changes', {
  new: { en: 'New', ko: '새 페이지' },
  changed: { en: 'Changed', ko: '변경됨' },
  gone: { en: 'Gone', ko: '사라짐' },
  unchanged: { en: 'Unchanged', ko: '변경 없음' },
});
