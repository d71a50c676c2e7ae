import { defineText } from '../../text/translate.ts';

export const t = defineText('frontier', {
  title: { en: 'Frontier', ko: '대기열' },
  view: { en: 'View', ko: '보기' },
  patterns: { en: 'By pattern', ko: '패턴별' },
  urls: { en: 'URLs', ko: 'URL 목록' },
  filter: { en: 'Filter by address', ko: '주소로 필터' },
  order: { en: 'Order', ko: '정렬' },
  waiting: { en: 'Most queued first', ko: '대기 많은 순' },
  size: { en: 'Largest first', ko: 'URL 많은 순' },
  hostAndPattern: { en: 'Host and pattern', ko: '호스트와 패턴' },
  sizeColumn: { en: 'Size', ko: '크기' },
  fetched: { en: 'Fetched', ko: '수집' },
  growth: { en: 'Growth', ko: '증가' },
  yield: { en: 'Yield', ko: '유효율' },
  legend: {
    en: 'Growth: URLs found in the last minute. Yield: the share of fetches that brought something new.',
    ko: '증가: 최근 1분 동안 찾은 URL 수. 유효율: 새 내용을 가져온 요청의 비율.',
  },
  rest: { en: 'More patterns…', ko: '패턴 더 보기…' },
  swelling: { en: 'Swelling', ko: '급증' },
  toFront: { en: 'Move {{what}} to the front', ko: '{{what}} 맨 앞으로' },
  clear: { en: 'Show more than {{what}}', ko: '{{what}} 필터 지우기' },
  none: { en: 'No URLs yet', ko: '아직 URL이 없습니다' },
  change: { en: 'Recrawl', ko: '재수집' },
});
