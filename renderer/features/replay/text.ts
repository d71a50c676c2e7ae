import { defineText } from '../../text/translate.ts';

export const t = defineText('replay', {
  browse: { en: 'Browse the saved site', ko: '저장된 사이트 둘러보기' },
  title: { en: 'Saved site', ko: '저장된 사이트' },
  back: { en: 'Back', ko: '뒤로' },
  forward: { en: 'Forward', ko: '앞으로' },
  reload: { en: 'Reload', ko: '새로 고침' },
  address: { en: 'Address in the saved site', ko: '저장된 사이트의 주소' },
  visit: { en: 'Visit', ko: '방문' },
  latest: { en: 'Latest visit', ko: '최근 방문' },
  firstCrawl: { en: 'First crawl, {{at}}', ko: '첫 수집, {{at}}' },
  recrawl: { en: 'Recrawl {{n}}, {{at}}', ko: '{{n}}번째 재수집, {{at}}' },
  savedAt: { en: 'Saved {{at}}', ko: '{{at}}에 저장' },
  outside: { en: 'Open the saved site in a browser', ko: '저장된 사이트를 브라우저에서 열기' },
  missing: { en: '{{count}} missing', ko: '빠진 파일 {{count}}개' },
  nothingMissing: { en: 'Nothing missing', ko: '빠진 파일 없음' },
  missingTitle: { en: 'Asked for, but not saved', ko: '요청했지만 저장되지 않은 것' },
  complete: { en: 'All that this page has asked for is saved.', ko: '이 페이지가 요청한 것은 모두 저장되어 있습니다.' },
  fetch: { en: 'Fetch what is missing', ko: '빠진 파일 가져오기' },
  fetching: {
    en: 'Fetching from the live site. The page reloads when that is done.',
    ko: '실제 사이트에서 가져오는 중입니다. 끝나면 페이지를 새로 고칩니다.',
  },
  queued: { en: 'It is queued. Resume the crawl to fetch it.', ko: '대기열에 넣었습니다. 수집을 재개하면 가져옵니다.' },
  download: {
    en: '{{name}} is saved, but cannot be shown here.',
    ko: '저장되어 있지만 여기서는 볼 수 없는 파일입니다: {{name}}',
  },
  save: { en: 'Save file…', ko: '파일 저장…' },
  crashed: {
    en: 'The page has crashed. Reload it, or go back.',
    ko: '페이지가 비정상 종료되었습니다. 새로 고치거나 뒤로 가세요.',
  },
});
