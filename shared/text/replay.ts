import type { Phrase } from '../codes/phrases.ts';

export const missingPageTexts = {
  title: { en: 'This is not in the saved site', ko: '저장된 사이트에 없는 주소입니다' },
  fetch: {
    en: 'While the site still answers, “Fetch what is missing” in Crawldeck adds it.',
    ko: '사이트가 아직 응답한다면 Crawldeck의 “빠진 파일 가져오기”로 추가할 수 있습니다.',
  },
  start: { en: 'Go to the first page', ko: '첫 페이지로 가기' },
} satisfies Record<string, Phrase>;
