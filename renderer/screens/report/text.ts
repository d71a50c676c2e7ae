import { defineText } from '../../text/translate.ts';

export const t = defineText('report', {
  sections: { en: 'Sections of the report', ko: '보고서 항목' },
  checkAll: { en: 'Check them too', ko: '함께 확인하기' },
  export: { en: 'Export…', ko: '내보내기…' },
  showAll: { en: 'Show {{count}} more', ko: '{{count}}개 더 보기' },
  inExport: { en: 'and {{count}} more, in the export', ko: '외 {{count}}개(내보내기에서 확인)' },
  'broken-links': {
    en: 'Links that lead to an error, a loop or an error page.',
    ko: '오류, 리디렉션 순환, 오류 페이지로 이어지는 링크입니다.',
  },
  'broken-assets': {
    en: 'Images, styles, scripts and attachments that do not load.',
    ko: '열리지 않는 이미지, 스타일, 스크립트, 첨부 파일입니다.',
  },
  'unchecked-links': {
    en: 'These may work for people, but robots may not ask or were turned away.',
    ko: '사람에게는 열릴 수 있지만 로봇의 접근이 막혀 확인하지 못한 주소입니다.',
  },
  'redirect-chains': { en: 'Addresses that redirect twice or more.', ko: '두 번 이상 리디렉션되는 주소입니다.' },
  copies: { en: 'One content at several addresses.', ko: '같은 내용이 여러 주소에 있습니다.' },
  'slow-pages': {
    en: 'Pages that took a second or more to begin.',
    ko: '응답이 시작되기까지 1초 이상 걸린 페이지입니다.',
  },
  'large-pages': { en: 'Pages with 1 MiB of HTML or more.', ko: 'HTML이 1MiB 이상인 페이지입니다.' },
  'missing-titles': { en: 'Indexed pages that have no title.', ko: '제목이 없는 색인된 페이지입니다.' },
  'repeated-titles': { en: 'Different pages under one title.', ko: '내용은 다른데 제목이 같은 페이지입니다.' },
  'robots-excluded': {
    en: 'Pages that robots.txt, noindex or nofollow keeps from search engines.',
    ko: 'robots.txt, noindex, nofollow 때문에 검색 엔진이 볼 수 없는 페이지입니다.',
  },
  orphans: {
    en: 'Pages that a sitemap lists and no page links to.',
    ko: '사이트맵에는 있지만 어느 페이지도 링크하지 않는 페이지입니다.',
  },
  'no-text': {
    en: 'Scans, and documents that are locked or damaged. Search cannot find what they say.',
    ko: '스캔했거나 잠겼거나 손상된 문서입니다. 본문은 검색되지 않습니다.',
  },
  changes: {
    en: 'What the latest recrawl found new, changed or gone.',
    ko: '마지막 재수집에서 새로 생기거나 바뀌거나 사라진 주소입니다.',
  },
});
