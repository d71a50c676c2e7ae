import { defineText } from '../text/translate.ts';

export const t = defineText('traps', {
  view: { en: 'Which traps', ko: '표시할 트랩' },
  open: { en: 'Need a look ({{total}})', ko: '확인 필요 ({{total}})' },
  all: { en: 'All ({{total}})', ko: '전체 ({{total}})' },
  intro: {
    en: 'Held URLs are kept, not fetched. You need not act: the crawl ends by itself.',
    ko: '보류된 URL은 가져오지 않고 보관만 합니다. 그대로 두어도 수집은 스스로 끝납니다.',
  },
  none: { en: 'No traps so far', ko: '발견된 트랩이 없습니다' },
  noneOpen: { en: 'Every trap is dealt with', ko: '모든 트랩을 처리했습니다' },
  noneHint: {
    en: 'Endless calendars, filters and loops are held as they are found, and shown here with their evidence.',
    ko: '끝없는 달력, 필터, 순환 링크를 발견하면 보류하고 근거와 함께 여기에 보여 드립니다.',
  },
  held: { en: 'Held', ko: '보류' },
  flagged: { en: 'Doubtful, still crawled', ko: '의심됨, 계속 수집' },
  released: { en: 'Released: its pages proved real', ko: '실제 페이지로 확인되어 해제' },
  blocked: { en: 'Blocked by you', ko: '직접 차단함' },
  allowed: { en: 'Allowed by you', ko: '직접 허용함' },
  figures: { en: '{{fetched}} fetched, {{held}} held', ko: '{{fetched}}개 가져옴, {{held}}개 보류' },
  evidence: { en: 'Evidence', ko: '근거' },
  entry: { en: 'Entered from', ko: '들어간 페이지' },
  samples: { en: 'Samples', ko: '예시' },
  suggestedRule: { en: 'Suggested rule', ko: '추천 규칙' },
  measured: { en: 'Figures', ko: '측정값' },
  detected: { en: 'Detected', ko: '발견한 때' },
});
