import { screenTitles } from '../../shared/text/screens.ts';
import { defineText } from '../text/translate.ts';

export const t = defineText('app', {
  crawls: { en: 'Crawls', ko: '수집 목록' },
  screens: { en: 'Screens', ko: '화면' },
  alsoRunning: { en: 'Also running', ko: '함께 수집 중' },
  unreviewedTraps: {
    en: ['{{count}} trap needs a look', '{{count}} traps need a look'],
    ko: '확인할 트랩 {{count}}개',
  },
  pause: { en: 'Pause', ko: '일시 정지' },
  stop: { en: 'Stop', ko: '중지' },
  elapsed: { en: 'Time spent crawling', ko: '수집에 걸린 시간' },
  elsewhere: { en: 'In another process', ko: '다른 프로세스에서 실행 중' },
  search: { en: 'Search the pages', ko: '페이지 검색' },
  inspect: { en: 'Inspect a URL', ko: 'URL 살펴보기' },
  reindexing: {
    en: 'Updating the search index for this version. This happens once.',
    ko: '검색 색인을 이 버전에 맞게 갱신하고 있습니다. 처음 한 번만 필요합니다.',
  },
  reindexingNamed: {
    en: 'Updating the search index of "{{name}}" for this version. This happens once.',
    ko: '"{{name}}"의 검색 색인을 이 버전에 맞게 갱신하고 있습니다. 처음 한 번만 필요합니다.',
  },
  reindexed: { en: '{{done}} of {{total}} pages', ko: '{{total}}개 페이지 중 {{done}}개' },
  interrupted: {
    en: 'This crawl was interrupted. Everything fetched is saved, and it can pick up where it left off.',
    ko: '수집이 예기치 않게 중단되었습니다. 가져온 내용은 모두 저장되어 있으며 멈춘 곳부터 이어서 할 수 있습니다.',
  },
  endedByBudget: {
    en: 'A limit ended this crawl, and URLs are still queued. Raise it and resume to go on.',
    ko: '한도에 도달해 수집이 끝났고 대기 중인 URL이 남아 있습니다. 한도를 높인 뒤 재개하세요.',
  },
  askedToWait: {
    en: 'A host asked us to wait until {{time}}. The crawl goes on by itself then, if Crawldeck is open.',
    ko: '호스트가 {{time}}까지 기다려 달라고 요청했습니다. 그때 Crawldeck이 열려 있으면 수집을 자동으로 이어 갑니다.',
  },
  endedByTime: {
    en: 'The time limit ended this crawl, and URLs are still queued. Resume to go on for as long again.',
    ko: '시간 한도에 도달해 수집이 끝났고 대기 중인 URL이 남아 있습니다. 재개하면 같은 시간만큼 더 수집합니다.',
  },
  endedParked: {
    en: 'Everything still queued belongs to parked hosts.',
    ko: '남은 URL은 모두 수집을 멈춘 호스트에 속해 있습니다.',
  },
  queuedAgain: {
    en: [
      '{{count}} URL has been queued since the crawl ended.',
      '{{count}} URLs have been queued since the crawl ended.',
    ],
    ko: '수집이 끝난 뒤 URL {{count}}개가 대기열에 들어왔습니다.',
  },
  changeLimits: { en: 'Change limits', ko: '한도 변경' },
  seeHosts: { en: 'See hosts', ko: '호스트 보기' },
  showNotice: { en: 'Show', ko: '보기' },
  dismiss: { en: 'Dismiss', ko: '알림 닫기' },
});

export const screenTitle = defineText('screens', screenTitles);
