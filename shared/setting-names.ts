import { sayCode, type Language, type Phrase } from './codes/phrases.ts';
import type { CrawlSettings } from './settings.ts';

const names: Record<keyof CrawlSettings, Phrase> = {
  scope: { en: 'Follow links to', ko: '링크를 따라갈 범위' },
  include: { en: 'Crawl only what matches these rules', ko: '이 규칙에 맞는 URL만 수집' },
  ignoreParam: { en: 'Ignore these parameters', ko: '무시할 매개변수' },
  followActions: {
    en: 'Follow links that act, such as log out, delete or add to cart',
    ko: '로그아웃, 삭제, 장바구니 담기처럼 동작을 실행하는 링크도 따라가기',
  },
  assets: { en: 'Images, styles and attachments', ko: '이미지, 스타일, 첨부 파일' },
  maxFileBytes: { en: 'Size of a saved file', ko: '저장할 파일 크기' },
  render: { en: 'Run JavaScript', ko: 'JavaScript 실행' },
  maxClicks: { en: 'Clicks and scrolls in one page', ko: '페이지당 클릭·스크롤 횟수' },
  allowClicks: { en: 'Click while signed in on these hosts', ko: '로그인 상태에서도 클릭할 호스트' },
  allowPost: { en: 'Addresses that may be asked by POST', ko: 'POST 요청을 허용할 주소' },
  linkRule: { en: 'Rules for script links', ko: '스크립트 링크 규칙' },
  checkLinks: { en: 'Check links that leave the scope', ko: '범위 밖으로 나가는 링크도 확인' },
  maxPages: { en: 'Pages in total', ko: '전체 페이지 수' },
  maxPagesPerHost: { en: 'Pages per host', ko: '호스트별 페이지 수' },
  maxMinutes: { en: 'Time limit of a run (minutes)', ko: '실행 시간 한도(분)' },
  maxDepth: { en: 'Depth', ko: '깊이' },
  maxUrlLength: { en: 'URL length (bytes)', ko: 'URL 길이(바이트)' },
  maxBytes: { en: 'Size of a page', ko: '페이지 크기' },
  timeout: { en: 'Response timeout (ms)', ko: '응답 제한 시간(ms)' },
  retries: { en: 'Retries', ko: '재시도 횟수' },
  delay: { en: 'Gap between requests (ms)', ko: '요청 간격(ms)' },
  hostDelay: { en: 'Gap for single hosts (host=ms)', ko: '호스트별 요청 간격(호스트=ms)' },
  perHost: { en: 'Connections per host', ko: '호스트별 동시 요청' },
  perAddress: { en: 'Connections per IP address', ko: 'IP 주소별 동시 요청' },
  concurrency: { en: 'Connections in total', ko: '전체 동시 요청' },
  maxRequestsPerMinute: { en: 'Requests per minute', ko: '분당 요청 수' },
  maxBytesPerSecond: { en: 'Download per second', ko: '초당 전송량' },
  userAgent: { en: 'User-Agent', ko: 'User-Agent' },
  from: { en: 'Contact email (From)', ko: '연락처 이메일(From)' },
  acceptLanguage: { en: 'Accept-Language', ko: 'Accept-Language' },
  ignoreRobots: { en: 'Ignore robots rules on my own hosts', ko: 'robots 규칙을 무시할 내 호스트' },
  strictRobots: { en: 'Read robots.txt strictly by RFC 9309', ko: 'robots.txt를 RFC 9309대로만 해석' },
  sitemaps: { en: 'Sitemaps', ko: '사이트맵' },
  ignorePart: { en: 'Ignore changes in these parts', ko: '변경을 무시할 부분' },
  watchPart: { en: 'Always report changes in these parts', ko: '변경을 항상 알릴 부분' },
  keepVersions: { en: 'Versions kept of each page', ko: '페이지마다 보관할 버전 수' },
  contentSelector: { en: 'CSS selector of the content', ko: '본문 CSS 선택자' },
  resolve: { en: 'Pin names to addresses', ko: '호스트 이름을 주소에 고정' },
  envProxy: {
    en: 'Use the proxy in HTTP_PROXY and HTTPS_PROXY',
    ko: 'HTTP_PROXY, HTTPS_PROXY에 지정된 프록시 사용',
  },
  allowAddress: { en: 'Allow private addresses', ko: '허용할 사설 주소' },
  caFile: { en: 'Certificate authority (PEM file)', ko: '인증 기관(PEM 파일)' },
  insecure: { en: 'Hosts whose certificate is not checked', ko: '인증서를 검사하지 않을 호스트' },
  traps: { en: 'Trap detection', ko: '트랩 감지' },
};

export function nameSetting(key: string, language: Language): string {
  return sayCode(names, key, null, language);
}
