import { defineText } from '../../text/translate.ts';

export const t = defineText('diff', {
  layout: { en: 'Layout', ko: '보기 방식' },
  inline: { en: 'Inline', ko: '한 줄로' },
  sideBySide: { en: 'Side by side', ko: '나란히' },
  before: { en: 'Before', ko: '이전' },
  after: { en: 'After', ko: '이후' },
  versionsTitle: { en: 'Versions of this page', ko: '이 페이지의 버전' },
  version: { en: '{{number}}. {{time}}', ko: '{{number}}. {{time}}' },
  wholePage: { en: 'Whole page', ko: '페이지 전체' },
  same: { en: 'The text is the same.', ko: '글의 내용이 같습니다.' },
  noText: {
    en: 'There is no text to compare: it is a file, or the page forbids keeping a copy.',
    ko: '비교할 글이 없습니다. 파일이거나, 사본 저장을 금지한 페이지입니다.',
  },
  cut: { en: 'More differs than is shown here.', ko: '여기 보이는 것보다 더 많이 달라졌습니다.' },
  moreRows: { en: 'Show {{count}} more', ko: '{{count}}줄 더 보기' },
  part: { en: 'Ignore or watch this part…', ko: '이 부분 무시 또는 주시…' },
});
