import { defineText } from '../../text/translate.ts';

export const t = defineText('blacklist', {
  blacklist: { en: 'Blacklist', ko: '차단 목록' },
  allowed: { en: 'Allowed', ko: '허용 목록' },
  held: { en: 'Held by you', ko: '직접 보류' },
  hits: { en: 'Hits', ko: '적용 횟수' },
  added: { en: 'Added', ko: '추가 시각' },
  filter: { en: 'Filter rules', ko: '규칙 필터' },
  addRule: { en: 'Add a rule', ko: '규칙 추가' },
  removeRule: { en: 'Remove {{rule}}', ko: '{{rule}} 제거' },
  none: { en: 'Nothing is blocked', ko: '차단한 항목이 없습니다' },
  noneHint: {
    en: 'A rule stops requests at once and takes its pages out of search. Remove it, and everything comes back.',
    ko: '규칙을 추가하면 요청이 즉시 멈추고 해당 페이지가 검색에서 빠집니다. 규칙을 제거하면 모두 되돌아옵니다.',
  },
  noneAllowed: {
    en: 'Allow a trap, and the detectors leave its pattern alone.',
    ko: '트랩을 허용하면 그 패턴은 더 이상 감지하지 않습니다.',
  },
  noneHeld: {
    en: 'Hold a pattern in the frontier to put it off for now.',
    ko: '대기열에서 패턴을 보류하면 수집을 잠시 미룰 수 있습니다.',
  },
});
