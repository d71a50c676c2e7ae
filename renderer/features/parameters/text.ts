import { defineText } from '../../text/translate.ts';

export const t = defineText('parameters', {
  ignore: { en: 'Ignore this parameter', ko: '이 매개변수 무시' },
  ignoreThis: { en: 'Ignore the parameter {{rule}}', ko: '{{rule}} 매개변수 무시' },
  unignoreThis: { en: 'Stop ignoring {{rule}}', ko: '{{rule}} 무시 취소' },
  title: { en: 'Ignore a parameter', ko: '매개변수 무시' },
  action: { en: 'Ignore', ko: '무시' },
  field: { en: 'Parameter', ko: '매개변수' },
  hint: {
    en: 'Everywhere: sid. On one host: example.org?sid. Under a path: example.org/shop/?sort.',
    ko: '모든 호스트는 sid, 한 호스트는 example.org?sid, 그 일부는 example.org/shop/?sort처럼 씁니다.',
  },
  effect: {
    en: 'Addresses that differ only in it count as one, which is fetched without it. That goes for those already queued too. Pages that were fetched stay.',
    ko: '이 매개변수만 다른 주소를 하나로 보고, 매개변수를 뺀 주소를 가져옵니다. 이미 대기 중인 URL에도 적용되며, 가져온 페이지는 그대로 남습니다.',
  },
  ignored: {
    en: ['Ignoring {{rule}}: {{count}} URL folded', 'Ignoring {{rule}}: {{count}} URLs folded'],
    ko: '{{rule}} 무시: URL {{count}}개를 합쳤습니다',
  },
  unignored: {
    en: ['No longer ignoring {{rule}}: {{count}} URL is back', 'No longer ignoring {{rule}}: {{count}} URLs are back'],
    ko: '{{rule}} 무시 취소: URL {{count}}개가 돌아왔습니다',
  },
  list: { en: 'Ignored parameters', ko: '무시하는 매개변수' },
  add: { en: 'Add a parameter', ko: '매개변수 추가' },
  none: {
    en: 'Ignore a parameter, and addresses that differ only in it count as one.',
    ko: '매개변수를 무시하면 그 값만 다른 주소를 하나로 봅니다.',
  },
});
