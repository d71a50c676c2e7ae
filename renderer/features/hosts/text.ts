import { defineText } from '../../text/translate.ts';

export const t = defineText('host-status', {
  now: { en: 'Now', ko: '현재' },
  none: { en: 'No hosts yet', ko: '아직 호스트가 없습니다' },
  inFlight: { en: ['Fetching {{count}} page', 'Fetching {{count}} pages'], ko: '{{count}}개 요청 중' },
  paced: { en: 'One every {{gap}}', ko: '{{gap}} 간격' },
  done: { en: 'Done', ko: '완료' },
  waiting: { en: 'Waiting', ko: '대기 중' },
});
