import { defineText } from '../../text/translate.ts';

export const t = defineText('rules', {
  rule: { en: 'Rule', ko: '규칙' },
  ruleHint: {
    en: 'A URL prefix, a host, a glob such as */print/*, a pattern, param:NAME=VALUE, exact:URL or re:EXPRESSION.',
    ko: 'URL 접두사, 호스트, */print/* 같은 글롭, 패턴, param:이름=값, exact:URL, re:정규식을 쓸 수 있습니다.',
  },
  note: { en: 'Note', ko: '메모' },
  reach: { en: 'Applies to', ko: '적용 범위' },
  crawl: { en: 'This crawl', ko: '현재 수집' },
  all: { en: 'All crawls', ko: '모든 수집' },
  import: { en: 'Import', ko: '가져오기' },
  importTitle: { en: 'Import rules', ko: '규칙 가져오기' },
  rules: { en: 'Rules', ko: '규칙' },
  rulesHint: {
    en: 'One rule per line. You can also drop a text file here.',
    ko: '규칙을 한 줄에 하나씩 입력하거나 텍스트 파일을 끌어다 놓으세요.',
  },
  ruleCount: { en: ['{{count}} rule', '{{count}} rules'], ko: '규칙 {{count}}개' },
  imported: {
    en: ['{{count}} rule was added.', '{{count}} rules were added.'],
    ko: '규칙 {{count}}개를 추가했습니다.',
  },
  presets: { en: 'Presets', ko: '프리셋' },
  addRules: { en: 'Add these rules', ko: '규칙 추가' },
  wiki: { en: 'Wikis', ko: '위키' },
  forum: { en: 'Forums', ko: '게시판' },
  shop: { en: 'Shops', ko: '쇼핑몰' },
  'share-and-login': { en: 'Share and login links', ko: '공유·로그인 링크' },

  blockAnyway: { en: 'Block anyway', ko: '그래도 차단' },
  blockTitle: { en: 'Block URLs', ko: 'URL 차단' },
  howMuch: { en: 'How much to block', ko: '차단할 범위' },
  thisUrl: { en: 'This URL', ko: '이 URL' },
  itsPattern: { en: 'Its pattern', ko: '같은 패턴' },
  itsFolder: { en: 'Its folder', ko: '같은 폴더' },
  itsHost: { en: 'Its host', ko: '호스트 전체' },
  previewHint: {
    en: 'The URLs that the rule matches appear here.',
    ko: '규칙이 적용될 URL을 여기에 미리 보여 드립니다.',
  },
  matches: { en: ['Matches {{count}} URL', 'Matches {{count}} URLs'], ko: 'URL {{count}}개에 적용됩니다' },
  matchesSoFar: {
    en: ['Still counting. So far it matches {{count}} URL', 'Still counting. So far it matches {{count}} URLs'],
    ko: '아직 세는 중입니다. 지금까지 URL {{count}}개에 적용됩니다',
  },
  matchesByState: {
    en: '{{queued}} queued, {{indexed}} indexed, {{held}} held',
    ko: '대기 {{queued}}, 색인 {{indexed}}, 보류 {{held}}',
  },
  matchesOthers: { en: [', {{count}} other', ', {{count}} others'], ko: ', 기타 {{count}}' },
  whatEachMatches: { en: 'What each rule matches', ko: '규칙별 적용 대상' },
  matchesNothing: {
    en: 'No URL known so far matches. The rule will apply to those found later.',
    ko: '지금까지 찾은 URL 중에는 해당하는 것이 없습니다. 앞으로 찾는 URL에 적용됩니다.',
  },
  blocked: {
    en: ['Blocked {{rule}} ({{count}} URL).', 'Blocked {{rule}} ({{count}} URLs).'],
    ko: '{{rule}} 차단: URL {{count}}개',
  },
  unblocked: {
    en: ['Unblocked {{rule}} ({{count}} URL).', 'Unblocked {{rule}} ({{count}} URLs).'],
    ko: '{{rule}} 차단 해제: URL {{count}}개',
  },
  allowedRule: { en: 'Allowed {{rule}}', ko: '{{rule}} 허용' },
  heldRule: {
    en: ['Held {{rule}} ({{count}} URL).', 'Held {{rule}} ({{count}} URLs).'],
    ko: '{{rule}} 보류: URL {{count}}개',
  },
  moved: {
    en: ['Moved {{count}} URL to the front.', 'Moved {{count}} URLs to the front.'],
    ko: 'URL {{count}}개를 맨 앞으로 옮겼습니다.',
  },
  erase: { en: 'Erase…', ko: '영구 삭제…' },
  eraseTitle: { en: 'Erase {{what}}?', ko: '{{what}}의 데이터를 삭제할까요?' },
  eraseWarning: {
    en: 'Every stored version, header and link is destroyed, and a rule keeps it from being fetched again. This cannot be undone.',
    ko: '저장된 모든 버전과 헤더, 링크를 삭제하고 다시 가져오지 않도록 차단합니다. 되돌릴 수 없습니다.',
  },
  erasePermanently: { en: 'Erase permanently', ko: '영구 삭제' },
  erased: { en: ['Erased {{count}} URL.', 'Erased {{count}} URLs.'], ko: 'URL {{count}}개를 삭제했습니다.' },
});
