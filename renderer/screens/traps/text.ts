import { defineText } from '../../text/translate.ts';

export const t = defineText('traps', {
  view: { en: 'Which traps', ko: '표시할 트랩' },
  open: { en: 'To review ({{total}})', ko: '확인 필요 ({{total}})' },
  all: { en: 'All ({{total}})', ko: '전체 ({{total}})' },
  intro: {
    en: 'Held URLs are kept, and only a few samples of them are fetched. You need not act: the crawl ends by itself.',
    ko: '보류된 URL은 표본 몇 개만 가져오고 보관합니다. 그대로 두어도 수집은 스스로 끝납니다.',
  },
  none: { en: 'No traps so far', ko: '발견된 트랩이 없습니다' },
  noneOpen: { en: 'Every trap is dealt with', ko: '모든 트랩을 처리했습니다' },
  noneHint: {
    en: 'Endless calendars, filters and loops are held as they are found, and shown here with their evidence.',
    ko: '끝없는 달력, 필터, 순환 링크를 발견하면 보류하고 근거와 함께 여기에 보여 드립니다.',
  },
  evidence: { en: 'Evidence', ko: '근거' },
  entry: { en: 'Entered from', ko: '진입 페이지' },
  samples: { en: 'Samples', ko: '예시' },
  suggestedRule: { en: 'Suggested rule', ko: '추천 규칙' },
  takesRealPages: {
    en: 'Real pages have such addresses too, and blocking would take them out of search. The rest is held already.',
    ko: '실제 페이지도 같은 형태의 주소를 쓰므로 차단하면 함께 검색에서 빠집니다. 나머지 주소는 이미 보류되어 있습니다.',
  },
  detected: { en: 'Detected', ko: '발견 시각' },
});

const evidenceLabels = {
  barren: { en: 'Fetches with nothing new', ko: '새 내용이 없던 요청' },
  name: { en: 'Parameter', ko: '매개변수' },
  repeats: { en: 'Times it changed nothing', ko: '내용이 같았던 횟수' },
  added: { en: 'Added to the URL', ko: 'URL에 덧붙은 부분' },
  length: { en: 'URLs in the loop', ko: '순환하는 URL 수' },
  hops: { en: 'Redirects in a row', ko: '연속 리디렉션' },
  probes: { en: 'Made-up URLs tried', ko: '시험한 임의의 URL' },
  hosts: { en: 'Subdomains', ko: '하위 도메인' },
  answers: { en: 'Responses cut off', ko: '중단한 응답' },
  sampled: { en: 'Held URLs sampled', ko: '표본으로 확인한 URL' },
  ceiling: { en: 'Fetch ceiling', ko: '요청 상한' },
};
const translateEvidence = defineText('evidence', evidenceLabels);

/** The label for a key of a trap's evidence. An unknown key, as from a later release, is shown as it is. */
export const evidenceLabel = (key: string): string =>
  Object.hasOwn(evidenceLabels, key) ? translateEvidence(key as keyof typeof evidenceLabels) : key;
