import type { SignIn } from '../../shared/sign-in.ts';
import { linksTo, page, prose, redirectTo, serveSite, type Answer } from './site.ts';

export const LOGIN_FORM =
  '<title>Log in</title><h1>Log in</h1><form method="post" action="/login"><input name="user"><input type="password" name="password"><button>Log in</button></form>';

/** The ways in which sites turn a guest away. */
export const TURN_AWAY = {
  'a redirect to the login page': (url: URL) => redirectTo(`/login?next=${url.pathname}`),
  'a redirect to a login page of another name': () => redirectTo('/gate'),
  'a login form with 200': () => LOGIN_FORM,
  '401': () => ({ status: 401, body: 'Unauthorized' }),
  'an alert and a script redirect': () => `<script>alert('로그인이 필요합니다.'); location.href = '/gate';</script>`,
  'an alert and going back': () => `<script>alert('로그인 후 이용해 주세요.'); history.back();</script>`,
} satisfies Record<string, (url: URL) => Answer | string>;

export const MEMBER_PAGES = Array.from({ length: 12 }, (_, n) => `/members/${prose(`page ${n}`, 1)}`);

export function cookieSignIn(value: string, source: SignIn['source'] = 'file'): SignIn {
  const flags = { hostOnly: true, path: '/', secure: false, httpOnly: true, expiresAt: null };
  const cookies = [{ name: 'sid', value, domain: '127.0.0.1', ...flags }];
  return { site: '127.0.0.1', source, at: Date.now(), secrets: { cookies, storage: [] } };
}

/** A public front page, and pages for members. `session.pagesLeft` counts down to the end of the session. */
export async function serveMembersSite(turnAway: (url: URL) => Answer | string, pagesLeft = Infinity) {
  const session = { id: 'first-secret', pagesLeft };
  const site = await serveSite({
    '/robots.txt': { status: 404 },
    '/': page('Club', prose('front'), '/about', ...MEMBER_PAGES),
    '/about': linksTo(),
    '*': (url, request) => {
      if (url.pathname === '/login' || url.pathname === '/gate') return LOGIN_FORM;
      const isMember = request.headers.cookie?.includes(`sid=${session.id}`) && session.pagesLeft-- > 0;
      return isMember ? page(url.pathname, `clubhouse ${prose(url.pathname)}`) : turnAway(url);
    },
  });
  return Object.assign(site, { session });
}
