import { defineText } from '../../text/translate.ts';

export const t = defineText('sign-in', {
  signIn: { en: 'Sign in', ko: '로그인' },
  signInAgain: { en: 'Sign in again', ko: '다시 로그인' },
  useFile: { en: 'Use cookies.txt', ko: 'cookies.txt 사용' },
  heading: { en: 'Sign-in', ko: '로그인' },
  hint: {
    en: 'For a site with a login: log in once, and the crawl takes over the session.',
    ko: '로그인이 필요한 사이트라면 한 번 로그인하세요. 그 세션으로 수집합니다.',
  },
  signedIn: { en: 'Signed in to {{sites}}', ko: '{{sites}}에 로그인했습니다' },
  signedInResume: {
    en: 'Signed in to {{sites}}. Resume the crawl to fetch what was turned away.',
    ko: '{{sites}}에 로그인했습니다. 수집을 재개하면 막혔던 페이지를 가져옵니다.',
  },
  site: { en: 'Site to sign in to', ko: '로그인할 사이트' },
  window: { en: 'Since {{time}}', ko: '{{time}}에 로그인' },
  file: { en: 'From a file, {{time}}', ko: '{{time}}에 쿠키 가져옴' },
  encrypted: { en: 'Encrypted', ko: '암호화됨' },
  notEncrypted: { en: 'Not encrypted', ko: '암호화 안 됨' },
  notEncryptedMeaning: {
    en: 'It is stored with the crawl as plain text, like other credentials.',
    ko: '다른 인증 정보처럼 수집 데이터와 함께 일반 텍스트로 저장됩니다.',
  },
  remove: { en: 'Remove the sign-in to {{site}}', ko: '{{site}} 로그인 정보 삭제' },
});
