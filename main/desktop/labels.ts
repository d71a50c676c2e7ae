import { say, type Facts, type Language, type Phrase } from '../../shared/codes/phrases.ts';
import { screenTitles } from '../../shared/text/screens.ts';

/** What the operating system draws for us: menus, dialogs and notifications. */
const labels = {
  file: { en: 'File', ko: '파일' },
  'new-crawl': { en: 'New Crawl…', ko: '새 수집…' },
  'open-folder': { en: 'Open Folder…', ko: '폴더 열기…' },
  'import-archives': { en: 'Import Archive…', ko: '아카이브 가져오기…' },
  'start-demo': { en: 'Crawl the Demo Site', ko: '데모 사이트 수집' },
  preferences: { en: 'Preferences…', ko: '환경 설정…' },
  quit: { en: 'Quit Crawldeck', ko: 'Crawldeck 종료' },
  hide: { en: 'Hide Crawldeck', ko: 'Crawldeck 가리기' },

  edit: { en: 'Edit', ko: '편집' },
  undo: { en: 'Undo', ko: '실행 취소' },
  redo: { en: 'Redo', ko: '다시 실행' },
  cut: { en: 'Cut', ko: '잘라내기' },
  copy: { en: 'Copy', ko: '복사' },
  paste: { en: 'Paste', ko: '붙여넣기' },
  selectAll: { en: 'Select All', ko: '모두 선택' },
  find: { en: 'Search Pages', ko: '페이지 검색' },

  crawl: { en: 'Crawl', ko: '수집' },
  'pause-or-resume': { en: 'Pause or Resume', ko: '일시 정지 또는 재개' },
  stop: { en: 'Stop', ko: '중지' },
  'quick-recrawl': { en: 'Quick Recrawl', ko: '빠른 재수집' },
  recrawl: { en: 'Recrawl', ko: '재수집' },
  inspect: { en: 'Inspect a URL…', ko: 'URL 살펴보기…' },

  view: { en: 'View', ko: '보기' },
  library: { en: 'Crawls', ko: '수집 목록' },
  ...screenTitles,
  zoomIn: { en: 'Zoom In', ko: '확대' },
  zoomOut: { en: 'Zoom Out', ko: '축소' },
  resetZoom: { en: 'Actual Size', ko: '실제 크기' },
  togglefullscreen: { en: 'Full Screen', ko: '전체 화면' },

  window: { en: 'Window', ko: '윈도우' },
  minimize: { en: 'Minimize', ko: '최소화' },
  close: { en: 'Close', ko: '닫기' },
  help: { en: 'Help', ko: '도움말' },
  about: { en: 'About Crawldeck', ko: 'Crawldeck 정보' },
  toggleDevTools: { en: 'Developer Tools', ko: '개발자 도구' },

  stillCrawling: { en: 'A crawl is still running.', ko: '아직 수집 중입니다.' },
  closingStops: {
    en: 'Closing the window stops it. Everything is saved, and you can resume it later.',
    ko: '창을 닫으면 수집이 중지됩니다. 모두 저장되므로 나중에 이어서 할 수 있습니다.',
  },
  stopAndQuit: { en: 'Stop and Quit', ko: '중지하고 종료' },
  keepCrawling: { en: 'Keep Crawling', ko: '계속 수집' },

  openWindow: { en: 'Open Crawldeck', ko: 'Crawldeck 열기' },
  watching: { en: 'Crawldeck runs scheduled recrawls', ko: 'Crawldeck이 예약된 재수집을 실행합니다' },

  newMatches: { en: '{{count|new match|new matches}} for {{queries}}', ko: '{{queries}}: 새 결과 {{count}}개' },
  foundChanges: {
    en: '{{new}} new, {{changed}} changed, {{gone}} gone.',
    ko: '새 페이지 {{new}}개, 변경 {{changed}}개, 사라짐 {{gone}}개.',
  },
  trapFound: { en: 'Trap found: {{kind}}', ko: '트랩 발견: {{kind}}' },
  hostParked: { en: '{{host}} is parked', ko: '{{host}} 수집을 멈췄습니다' },
  stalled: { en: 'The crawl has stalled', ko: '수집이 진행되지 않습니다' },
  stalledFor: {
    en: 'Nothing was fetched for {{seconds}} seconds.',
    ko: '{{seconds}}초 동안 가져온 페이지가 없습니다.',
  },
  finished: { en: 'The crawl has finished', ko: '수집을 마쳤습니다' },
  stopped: { en: 'The crawl has stopped', ko: '수집이 중단되었습니다' },
  totals: {
    en: '{{indexed}} indexed, {{failed}} failed, {{queued}} still queued.',
    ko: '색인 {{indexed}}개, 실패 {{failed}}개, 대기 {{queued}}개.',
  },
} satisfies Record<string, Phrase>;

export type LabelName = keyof typeof labels;

export function label(name: LabelName, language: Language, facts?: Facts): string {
  return say(labels[name], facts, language);
}
