import { session, type Session, type WebContents } from 'electron';
import { randomUUID } from 'node:crypto';
import { SessionSecrets, WebStorage } from '../../../shared/sign-in.ts';
import type { WindowSetup } from '../../service/sign-in/window-network.ts';
import { SIGN_IN_PROXY_HOST } from '../chromium/restrictions.ts';

const WEB_ADDRESS = /^(https?|wss?|data|blob|about):/;
const ISOLATED_WORLD_ID = 1000;
const READ_STORAGE =
  '({ origin: location.origin, local: Object.entries(localStorage), session: Object.entries(sessionStorage) })';
/** A page whose script hangs must not keep the cookies from being taken. */
const READ_STORAGE_TIMEOUT_MS = 3000;

/** A new session, in memory only, that reaches the network through the service. `mayOpen` is asked about each page. */
export async function openSiteSession(
  setup: WindowSetup,
  mayOpen: (url: string) => Promise<boolean>,
): Promise<Session> {
  const made = session.fromPartition(`sign-in-${randomUUID()}`, { cache: false });
  made.setUserAgent(setup.userAgent, setup.acceptLanguage.replace(/;[^,]*/g, ''));
  // This replaces the filter that keeps every other session of the app off the network.
  made.webRequest.onBeforeRequest(({ url, resourceType }, answer) => {
    const isPage = (resourceType === 'mainFrame' || resourceType === 'subFrame') && url.startsWith('http');
    if (!isPage) return answer({ cancel: !WEB_ADDRESS.test(url) });
    mayOpen(url).then(
      (allowed) => answer({ cancel: !allowed }),
      () => answer({ cancel: true }),
    );
  });
  // A site may tie the session to the language too, so it is sent just as the crawl will send it.
  made.webRequest.onBeforeSendHeaders(({ url, requestHeaders }, answer) => {
    const ours = { 'Accept-Language': setup.acceptLanguage, ...setup.headers[new URL(url).origin] };
    answer({ requestHeaders: { ...requestHeaders, ...ours } });
  });
  await made.setProxy({ proxyRules: `${SIGN_IN_PROXY_HOST}:${setup.proxy.port}`, proxyBypassRules: '<-loopback>' });
  return made;
}

/** The storage of the page's origin. Nothing for a blank page or an error page, which have none. */
export async function readStorage(contents: WebContents): Promise<WebStorage[]> {
  const reading = contents.executeJavaScriptInIsolatedWorld(ISOLATED_WORLD_ID, [{ code: READ_STORAGE }]);
  const timeout = new Promise((resolve) => setTimeout(resolve, READ_STORAGE_TIMEOUT_MS));
  const { data } = WebStorage.safeParse(await Promise.race([reading, timeout]).catch(() => undefined));
  return data ? [data] : [];
}

export async function readCookies({ cookies }: Session): Promise<SessionSecrets['cookies']> {
  const all = (await cookies.get({})).map(({ domain = '', expirationDate, ...cookie }) => ({
    ...cookie,
    domain: domain.replace(/^\./, ''),
    expiresAt: expirationDate === undefined ? null : Math.round(expirationDate * 1000),
  }));
  return SessionSecrets.shape.cookies.parse(all);
}
