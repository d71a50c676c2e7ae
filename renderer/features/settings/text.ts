import { defineText } from '../../text/translate.ts';

export const t = defineText('settings', {
  language: { en: 'Language', ko: '언어' },
  theme: { en: 'Theme', ko: '테마' },
  system: { en: 'System', ko: '시스템' },
  light: { en: 'Light', ko: '라이트' },
  dark: { en: 'Dark', ko: '다크' },
  notifications: {
    en: 'Notify me of a new trap, a stall and the end of a crawl',
    ko: '트랩 발견, 수집 정체, 수집 완료 시 알림 받기',
  },

  scope: { en: 'Scope', ko: '범위' },
  extras: { en: 'Assets, links and JavaScript', ko: '리소스, 외부 링크, JavaScript' },
  limits: { en: 'Limits', ko: '한도' },
  pace: { en: 'Pace', ko: '속도' },
  identity: { en: 'Identity', ko: '크롤러 식별 정보' },
  content: { en: 'Robots and content', ko: 'robots와 본문' },
  changes: { en: 'Changes and versions', ko: '변경 사항과 버전' },
  network: { en: 'Network', ko: '네트워크' },
  traps: { en: 'Trap detection', ko: '트랩 감지' },

  noLimit: { en: 'No limit', ko: '제한 없음' },
  usualDelay: { en: '1000; 100 on loopback', ko: '1000, 루프백은 100' },
  onePerLine: { en: 'One per line.', ko: '한 줄에 하나씩 입력하세요.' },

  notANumber: { en: 'Enter a number.', ko: '숫자를 입력하세요.' },
  notASize: { en: 'Enter a size, such as 16 MiB.', ko: '16 MiB처럼 크기를 입력하세요.' },
  notWhole: { en: 'Enter a whole number.', ko: '정수를 입력하세요.' },
  atLeast: { en: 'Must be at least {{limit}}.', ko: '{{limit}} 이상이어야 합니다.' },
  atMost: { en: 'Must be at most {{limit}}.', ko: '{{limit}} 이하여야 합니다.' },
  notAscii: { en: 'Use plain ASCII on one line.', ko: 'ASCII 문자만 한 줄로 입력하세요.' },
  notEmail: { en: 'Enter an email address.', ko: '이메일 주소를 입력하세요.' },
  notOrigin: { en: 'Enter the address of a site.', ko: '사이트 주소를 입력하세요.' },
  notHeaders: {
    en: 'Write each as Name: value, in plain ASCII.',
    ko: 'ASCII 문자로 "이름: 값" 형식에 맞춰 입력하세요.',
  },

  access: { en: 'Credentials and proxy', ko: '인증 정보와 프록시' },
  accessHint: {
    en: 'Credentials go only to the site that they are given for, and never into exports or the log.',
    ko: '인증 정보는 지정한 사이트에만 전송되며 내보내기나 로그에는 남지 않습니다.',
  },
  proxy: { en: 'HTTP proxy', ko: 'HTTP 프록시' },
  proxyLogin: {
    en: 'Its user name and password are saved, and stay when you edit the address. Clearing the field removes them.',
    ko: '사용자 이름과 비밀번호가 저장되어 있으며 주소를 고쳐도 유지됩니다. 칸을 비우면 함께 지워집니다.',
  },
  addCredentials: { en: 'Add credentials', ko: '인증 정보 추가' },
  removeCredentials: { en: 'Remove the credentials for {{site}}', ko: '{{site}} 인증 정보 제거' },
  site: { en: 'Site', ko: '사이트' },
  user: { en: 'User name', ko: '사용자 이름' },
  password: { en: 'Password', ko: '비밀번호' },
  cookie: { en: 'Cookie', ko: '쿠키' },
  headers: { en: 'Extra headers', ko: '추가 헤더' },
});
