import { defineText } from '../../text/translate.ts';

export const t = defineText('host-status', {
  now: { en: 'Now', ko: '현재' },
  none: { en: 'No hosts yet', ko: '아직 호스트가 없습니다' },
  inFlight: { en: ['Fetching {{count}} page', 'Fetching {{count}} pages'], ko: '{{count}}개 요청 중' },
  paced: { en: 'One every {{gap}}', ko: '{{gap}} 간격' },
  ownPace: { en: 'Your pace: one every {{gap}}', ko: '직접 정한 {{gap}} 간격' },
  hosts: { en: ['{{count}} host', '{{count}} hosts'], ko: '호스트 {{count}}개' },
  setPace: { en: 'Set pace…', ko: '요청 간격…' },
  paceTitle: { en: 'Pace for {{what}}', ko: '{{what}}의 요청 간격' },
  paceField: { en: 'Gap between requests (ms)', ko: '요청 간격(ms)' },
  paceHint: {
    en: "Leave it empty for the crawl's usual gap. A longer Crawl-delay in robots.txt still holds.",
    ko: '비워 두면 수집의 기본 간격을 씁니다. robots.txt의 Crawl-delay가 더 길면 그 값을 따릅니다.',
  },
  paceError: { en: 'Give whole milliseconds, such as 5000.', ko: '5000처럼 밀리초를 정수로 입력하세요.' },
  usualPace: { en: 'The usual gap', ko: '기본 간격' },
  paceSet: { en: '{{what}}: one request every {{gap}}', ko: '{{what}}: {{gap}} 간격으로 요청합니다' },
  paceCleared: { en: '{{what}}: back to the usual pace', ko: '{{what}}: 기본 간격으로 되돌렸습니다' },
  done: { en: 'Done', ko: '완료' },
  lost: { en: 'Failed: no page was fetched', ko: '실패: 가져온 페이지 없음' },
  doneButHeld: { en: 'Done, with {{count}} held', ko: '완료, 보류 {{count}}개' },
  waiting: { en: 'Waiting', ko: '대기 중' },
});
