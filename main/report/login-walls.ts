import type { Policy } from '../crawl/admission/policy.ts';
import { isLoginLabel } from '../crawl/rules/login-links.ts';
import { siteOfUrl } from '../crawl/sign-in/take-over.ts';
import type { MarkedUrl } from './missed-storage.ts';

/** Nearly every public site has such pages behind its login, and nobody crawls it for them. */
const PERSONAL_WORDS = [
  '(wp-)?admin\\w*|manage|dashboard|settings?|preferences|(my-?)?account|my|my-?page|profile|user|ucp|inbox|messages|notifications',
  'cart|basket|checkout|orders?|wish-?list|favou?rites|watchlist|subscri\\w+',
  'new|create|edit|write\\w*|reply|posting|submit|upload|comment|report|vote|like|follow|fork',
  'regist\\w*|sign-?_?up|join|password|forgot|reset',
];
const PERSONAL_ADDRESS = new RegExp(`[/=:_-](${PERSONAL_WORDS.join('|')})($|[/.?&#_-])`, 'i');
const PERSONAL_LABEL = /^(my |your )|account|register|sign ?up|마이\s?페이지|회원\s?가입|장바구니|글쓰기|관리자/i;

/** The start of an address that says what it is for. In `/members/new-rules`, `new` is only a word of the title. */
function isPersonal({ key, linkText }: MarkedUrl): boolean {
  const { pathname, search } = new URL(key);
  const names = `${pathname}${search}`.replace(/\/[^/?.]*-[^/?.]*(?=$|[/?.])/g, (slug) =>
    /^\/(wp-admin|my-\w+|sign-up|wish-list|\w+-password)$/i.test(slug) ? slug : '/',
  );
  return PERSONAL_ADDRESS.test(names) || PERSONAL_LABEL.test(linkText) || isLoginLabel(linkText);
}

/** Of the URLs that asked for a sign-in, those that were worth having. A public site's own login page is not. */
export function pagesBehindLogin(urls: MarkedUrl[], policy: Policy): MarkedUrl[] {
  const isSure = ({ role, lost }: MarkedUrl): boolean => role === 'root' || lost;
  const ids = new Set(urls.map(({ id }) => id));
  // Where the script of one of the others sends the visitor.
  const isTheirLogin = ({ referrerId, linkText, status }: MarkedUrl): boolean =>
    status === 200 && linkText === '' && ids.has(referrerId ?? 0);
  const walled = urls.filter((url) => isSure(url) || !(policy.isOutside(url) || isPersonal(url) || isTheirLogin(url)));
  // One address with a login form, and none that leads there, is just the login page under another name.
  const [only] = walled;
  return walled.length === 1 && only?.status === 200 && !isSure(only) && !only.leadsOn ? [] : walled;
}

/**
 * The site of a sign-in under which pages were refused, while no check found a page that it opens. That is how stale
 * cookies look where the front page is public.
 */
export function unconfirmedSignIn(walled: MarkedUrl[], asked: MarkedUrl[]): string | null {
  const sitesWith = (isConfirmed: boolean): Set<string> =>
    new Set(asked.filter(({ evidence }) => evidence.signInConfirmed === isConfirmed).map(({ key }) => siteOfUrl(key)));
  const [confirmed, doubted] = [sitesWith(true), sitesWith(false)];
  return walled.map(({ key }) => siteOfUrl(key)).find((site) => doubted.has(site) && !confirmed.has(site)) ?? null;
}
