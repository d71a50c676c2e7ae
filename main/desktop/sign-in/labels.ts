import { say, type Facts, type Language, type Phrase } from '../../../shared/codes/phrases.ts';

const labels = {
  title: { en: 'Sign in to {{host}}', ko: '{{host}} 로그인' },
  hint: {
    en: 'Log in as you always do. When you see the members’ pages, choose “Use this sign-in”.',
    ko: '평소처럼 로그인하세요. 회원 페이지가 보이면 “이 로그인 사용”을 누르세요.',
  },
  use: { en: 'Use this sign-in', ko: '이 로그인 사용' },
  cancel: { en: 'Cancel', ko: '취소' },
  back: { en: 'Back', ko: '뒤로' },
  reload: { en: 'Reload', ko: '새로 고침' },
  notEncrypted: { en: 'Not encrypted', ko: '암호화되지 않음' },
  notLoaded: { en: 'The page could not be loaded ({{detail}}).', ko: '페이지를 불러오지 못했습니다({{detail}}).' },
  privateHost: {
    en: 'The site leads to {{host}}, at the private address {{address}}.',
    ko: '사이트가 사설 주소({{address}})에 있는 {{host}}(으)로 이동하려고 합니다.',
  },
  privateHostDetail: {
    en: 'Go there only if it is the login service that you expect. This holds for this window alone.',
    ko: '예상한 로그인 서비스일 때만 이동하세요. 이 창에만 적용됩니다.',
  },
  goThere: { en: 'Go There', ko: '이동' },
} satisfies Record<string, Phrase>;

export type Label = (name: keyof typeof labels, facts?: Facts) => string;

export const labelsIn =
  (language: Language): Label =>
  (name, facts) =>
    say(labels[name], facts, language);
