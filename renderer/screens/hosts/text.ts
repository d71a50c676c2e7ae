import { defineText } from '../../text/translate.ts';

export const t = defineText('hosts', {
  title: { en: 'Hosts', ko: '호스트' },
  filter: { en: 'Filter hosts', ko: '호스트 필터' },
  progress: { en: 'Progress', ko: '진행' },
  fetched: { en: 'Fetched', ko: '수집' },
  gap: { en: 'Gap between requests', ko: '요청 간격' },
  responseTime: { en: 'Response time', ko: '응답 시간' },
  seeUrls: { en: 'Patterns', ko: '패턴 보기' },
  checkCertificate: { en: 'Check its certificate again', ko: '인증서 다시 검사' },
  unchecked: { en: 'Its certificate is not checked.', ko: '인증서를 검사하지 않고 있습니다.' },
  trust: { en: 'Accept its certificate…', ko: '인증서 예외 추가…' },
  trustTitle: { en: 'Stop checking the certificate of {{host}}?', ko: '{{host}}의 인증서 검사를 끌까요?' },
  trustWarning: {
    en: 'Anyone on the way could then pose as this host, and read any credentials sent to it. The exception applies to this crawl only.',
    ko: '중간에서 누군가 이 호스트를 사칭하거나 전송되는 인증 정보를 엿볼 수 있습니다. 예외는 이 수집에만 적용됩니다.',
  },
  trustAction: { en: 'Accept and retry', ko: '예외 추가 후 재시도' },
  noRobots: { en: 'Its robots.txt has not been fetched.', ko: '아직 robots.txt를 가져오지 않았습니다.' },
  robotsFacts: {
    en: 'HTTP {{status}}, fetched {{at}}, kept until {{until}}',
    ko: 'HTTP {{status}}, {{at}}에 가져옴, {{until}}까지 유효',
  },
  noRules: { en: 'This site sets no rules for robots.', ko: '이 사이트에는 로봇 규칙이 없습니다.' },
  ignored: { en: 'Overridden', ko: '무시 중' },
  crawlDelay: { en: 'Crawl-delay {{delay}}', ko: 'Crawl-delay {{delay}}' },
  keptOut: { en: ['kept out {{count}} URL', 'kept out {{count}} URLs'], ko: 'URL {{count}}개 제외' },
  linesLeftOut: { en: ['{{count}} more line', '{{count}} more lines'], ko: '{{count}}줄 생략' },
});
