import { defineText } from '../../text/translate.ts';

export const t = defineText('completeness', {
  title: { en: 'Completeness check', ko: '누락 검사' },
  check: { en: 'Check the files', ko: '누락 검사' },
  incomplete: { en: 'The saved site is incomplete', ko: '저장된 사이트에 빠진 파일이 있습니다' },
  list: { en: 'See the list', ko: '목록 보기' },
  fetch: { en: 'Fetch what is missing', ko: '빠진 파일 가져오기' },
  checking: { en: 'Checking the saved pages: {{count}} so far…', ko: '저장된 페이지를 검사하는 중: {{count}}개…' },
  whole: {
    en: ['Nothing is missing from the saved page.', 'Nothing is missing from the {{count}} saved pages.'],
    ko: '저장된 페이지 {{count}}개에 빠진 파일이 없습니다.',
  },
  lacking: {
    en: [
      '{{count}} file is missing (pages affected: {{pages}} of {{checked}}).',
      '{{count}} files are missing (pages affected: {{pages}} of {{checked}}).',
    ],
    ko: '페이지 {{checked}}개 중 {{pages}}개에서 파일 {{count}}개가 빠져 있습니다.',
  },
  fetchable: {
    en: '{{count}} can be fetched while the site is up.',
    ko: '{{count}}개는 사이트가 열려 있는 동안 가져올 수 있습니다.',
  },
  noneFetchable: {
    en: 'Asking again would not help; the list says why.',
    ko: '다시 요청해도 가져올 수 없습니다. 이유는 목록에 있습니다.',
  },
  missing: { en: 'Missing files', ko: '빠진 파일' },
  file: { en: 'File', ko: '파일' },
  reason: { en: 'Reason', ko: '이유' },
  neededBy: { en: 'First needed by', ko: '처음 사용한 페이지' },
  pages: { en: 'Pages', ko: '페이지' },
  firstOnly: { en: 'The first {{count}} are listed.', ko: '처음 {{count}}개만 표시합니다.' },
  fetching: {
    en: ['{{count}} file is being fetched', '{{count}} files are being fetched'],
    ko: '파일 {{count}}개를 가져옵니다',
  },
  queued: {
    en: [
      '{{count}} file is queued. Resume the crawl to fetch it.',
      '{{count}} files are queued. Resume the crawl to fetch them.',
    ],
    ko: '파일 {{count}}개를 대기열에 넣었습니다. 수집을 재개하면 가져옵니다.',
  },
});
