import type { Phrase } from './phrases.ts';

export const signInReasons = {
  'signed-out': {
    en: 'The sign-in has ended, or the site does not accept it: {{url}} asks to log in.',
    ko: '로그인이 만료되었거나 사이트가 인정하지 않습니다. 로그인을 요구한 주소: {{url}}',
  },
  'sign-in-unreadable': {
    en: 'The sign-in to {{site}} is encrypted, and this process cannot read it.',
    cli: 'The sign-in to {{site}} is encrypted for the desktop app. Give its cookies with --cookies FILE.',
    ko: '{{site}} 로그인 정보가 암호화되어 있어 이 프로세스에서는 읽을 수 없습니다.',
  },
  'login-required': { en: 'The site asked for a sign-in instead.', ko: '사이트가 페이지 대신 로그인을 요구했습니다.' },
  'log-out-link': { en: 'Following it would end the sign-in.', ko: '따라가면 로그아웃되는 링크입니다.' },
} satisfies Record<string, Phrase>;

export const cookieFileErrors = {
  'bad-cookie-line': {
    en: 'Line {{line}} of {{file}} is not a cookie as cookies.txt has them: domain, TRUE or FALSE, path, TRUE or FALSE, expiry, name and value.',
    ko: '{{file}} {{line}}번째 줄이 cookies.txt 형식(도메인, TRUE/FALSE, 경로, TRUE/FALSE, 만료 시각, 이름, 값)이 아닙니다.',
  },
  'cookie-header-in-file': {
    en: 'Line {{line}} of {{file}} is a Cookie header, which names no site. Export the cookies as cookies.txt, or enter the line under "Credentials and proxy".',
    cli: 'Line {{line}} of {{file}} is a Cookie header, which names no site. Export the cookies as cookies.txt, or give the line with --cookie.',
    ko: '{{file}} {{line}}번째 줄은 사이트 정보가 없는 Cookie 헤더입니다. cookies.txt 형식으로 내보내거나 인증 정보에 직접 입력하세요.',
  },
  'bad-cookie-json': {
    en: '{{file}} is not a JSON list of cookies, each with a name, a value and a domain. Export them as cookies.txt (the Netscape format).',
    ko: '{{file}} 파일은 이름, 값, 도메인이 있는 쿠키의 JSON 목록이 아닙니다. cookies.txt(Netscape 형식)로 내보내세요.',
  },
  'cookie-database': {
    en: "{{file}} is a browser's own database. Export the cookies as cookies.txt (the Netscape format).",
    ko: '{{file}} 파일은 브라우저의 내부 데이터베이스입니다. 쿠키를 cookies.txt(Netscape 형식)로 내보내세요.',
  },
  'no-cookies': { en: '{{file}} holds no cookies.', ko: '{{file}} 파일에 쿠키가 없습니다.' },
} satisfies Record<string, Phrase>;

export const signInFailures = {
  'sign-in-locked': {
    en: "The sign-in to {{site}} was encrypted with a key that this computer's key ring does not give. Sign in again, or remove the sign-in in Settings.",
    cli: "The sign-in to {{site}} is encrypted, and only the desktop app can read it. Go on in the app, or give a browser's cookies with --cookies FILE.",
    ko: '{{site}} 로그인 정보를 암호화한 키를 이 컴퓨터의 키 저장소에서 가져올 수 없습니다. 다시 로그인하거나 설정에서 로그인 정보를 삭제하세요.',
  },
  'signed-out': {
    en: 'The sign-in to {{host}} has ended, or the site does not accept it. Nothing is lost: sign in again to go on.',
    cli: 'The sign-in to {{host}} has ended, or the site does not accept it: {{url}} asks to log in. Nothing is lost. Log in with a browser, export its cookies, and go on with "crawldeck resume --cookies FILE". If the site ties a session to its browser, give that browser\'s --user-agent too.',
    ko: '{{host}} 로그인이 만료되었거나 사이트가 인정하지 않습니다. 수집한 내용은 그대로이며, 다시 로그인하면 이어서 수집합니다.',
  },
  'not-signed-in': {
    en: '{{site}} left no cookie and stored nothing in the window, so there is no sign-in to take over.',
    ko: '{{site}} 사이트가 창에 쿠키나 데이터를 남기지 않아 가져올 로그인 정보가 없습니다.',
  },
} satisfies Record<string, Phrase>;

export const cookieFileWarnings = {
  'cookies-expired': {
    en: 'The cookies for {{site}} in {{file}} have all expired. Log in again, and export them anew.',
    ko: '{{file}}에 있는 {{site}} 쿠키가 모두 만료되었습니다. 다시 로그인한 뒤 새로 내보내세요.',
  },
  'cookies-of-other-sites': {
    en: '{{file}} has no cookie for {{site}}, only for {{others}}.',
    cli: '{{file}} has no cookie for {{site}}, only for {{others}}. To use those, name their site with --credentials-for.',
    ko: '{{file}}에는 {{site}} 쿠키가 없고 다른 사이트({{others}})의 쿠키만 있습니다.',
  },
} satisfies Record<string, Phrase>;
