import { defineText } from '../../text/translate.ts';

export const t = defineText('settings-screen', {
  crawlSettings: { en: 'Settings of this crawl', ko: '수집 설정' },
  liveHint: { en: 'You can change them while it runs.', ko: '수집 중에도 바꿀 수 있습니다.' },
  unapplied: { en: 'Not applied yet', ko: '아직 적용하지 않음' },
  invalid: { en: 'A field is not valid', ko: '잘못된 입력이 있음' },
  apply: { en: 'Apply', ko: '적용' },
  revert: { en: 'Revert', ko: '변경 취소' },
  applied: { en: 'Settings applied.', ko: '설정을 적용했습니다.' },
  roots: { en: 'Roots', ko: '시작 URL' },
  moreRoots: { en: 'More roots', ko: '추가할 URL' },
  filterRoots: { en: 'Filter roots', ko: '시작 URL 필터' },
  removeRoot: { en: 'Remove the root {{url}}', ko: '시작 URL 제거: {{url}}' },
  rootRemoved: {
    en: 'Removed the root {{url}}. Pages that were fetched stay.',
    ko: '시작 URL을 제거했습니다: {{url}}. 이미 가져온 페이지는 남습니다.',
  },
  rootsAdded: { en: ['Added {{count}} root.', 'Added {{count}} roots.'], ko: '시작 URL {{count}}개를 추가했습니다.' },
  addRoots: { en: 'Add roots', ko: '시작 URL 추가' },
});
