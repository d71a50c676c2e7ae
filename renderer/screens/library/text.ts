import { defineText } from '../../text/translate.ts';

export const t = defineText('library', {
  title: { en: 'Crawls', ko: '수집 목록' },
  openFolder: { en: 'Open a folder…', ko: '폴더 열기…' },
  tryDemo: { en: 'Crawl the demo site', ko: '데모 사이트 수집' },
  none: { en: 'No crawls yet', ko: '아직 수집한 사이트가 없습니다' },
  noneHint: {
    en: 'Give Crawldeck the address of a site. Its pages can be searched as soon as they are fetched.',
    ko: '사이트 주소를 입력해 보세요. 가져온 페이지는 곧바로 검색할 수 있습니다.',
  },
  figures: {
    en: '{{indexed}} indexed · {{queued}} queued · {{failed}} failed',
    ko: '색인 {{indexed}} · 대기 {{queued}} · 실패 {{failed}}',
  },
  nextRecrawl: { en: 'Next recrawl {{at}}', ko: '다음 재수집 {{at}}' },
});
