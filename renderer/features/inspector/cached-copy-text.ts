import { defineText } from '../../text/translate.ts';

export const matchText = defineText('cached-copy', {
  position: { en: 'Match {{n}} of {{total}}', ko: '일치 {{total}}개 중 {{n}}번째' },
  previous: { en: 'Previous match', ko: '이전 일치 항목' },
  next: { en: 'Next match', ko: '다음 일치 항목' },
});
