import { defineText } from '../../text/translate.ts';

export const t = defineText('missed', {
  title: { en: 'The crawl has probably missed something', ko: '수집하지 못한 것이 있는 듯합니다' },
  neverGotIn: { en: 'The crawl never got into the site', ko: '사이트 안으로 들어가지 못했습니다' },
  example: { en: 'For example:', ko: '예:' },
  seeAbove: { en: 'Some pages were missed: see above', ko: '수집하지 못한 페이지가 있습니다. 위를 확인하세요' },
  why: { en: 'See why', ko: '이유 보기' },
  'nofollow-root': { en: 'Ignore this site’s robots rules', ko: '이 사이트의 robots 규칙 무시' },
  'script-links': { en: 'Follow script links', ko: '스크립트 링크 따라가기' },
  'script-content': { en: 'Run JavaScript', ko: 'JavaScript 실행' },
  'post-wanted': { en: 'Allow POST there', ko: '이 주소에 POST 허용' },
  'clicks-withheld': { en: 'Allow pressing', ko: '누르기 허용' },
  'large-files': { en: 'Raise the limit', ko: '한도 높이기' },
  'damaged-files': { en: 'Fetch them again', ko: '다시 가져오기' },
  mending: { en: 'The affected pages are being fetched again', ko: '해당 페이지를 다시 가져옵니다' },
  queued: {
    en: 'The affected pages are queued. Resume the crawl to fetch them.',
    ko: '해당 페이지를 대기열에 넣었습니다. 수집을 재개하면 가져옵니다.',
  },
  nextSteps: { en: 'Next steps', ko: '다음 단계' },
  pages: {
    en: ['{{count}} page can be searched.', '{{count}} pages can be searched.'],
    ko: '페이지 {{count}}개를 검색할 수 있습니다.',
  },
  files: {
    en: ['{{count}} file is saved besides.', '{{count}} files are saved besides.'],
    ko: '그 밖에 파일 {{count}}개를 저장했습니다.',
  },
  search: { en: 'Search the pages', ko: '페이지 검색' },
  report: { en: 'See the report', ko: '보고서 보기' },
  export: { en: 'Export the crawl', ko: '수집 결과 내보내기' },
});
