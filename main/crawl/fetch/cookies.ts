import { LRUCache } from 'lru-cache';
import { getDomain } from 'tldts';
import { CookieJar, type Cookie } from 'tough-cookie';
import { isHeaderValue } from './headers.ts';

const MAX_COOKIE_BYTES = 4096;
export const MAX_COOKIES_PER_SITE = 50;
/** Servers commonly refuse a longer header, and would then refuse every page. */
export const MAX_COOKIE_BYTES_PER_SITE = 8000;
const MAX_COOKIE_SITES = 5000;

/** One registrable domain's cookies. The jar knows which to send; `kept` knows which is oldest. */
class SiteCookies {
  readonly jar = new CookieJar(undefined, { looseMode: true });
  private readonly kept = new LRUCache<string, Cookie>({
    max: MAX_COOKIES_PER_SITE,
    maxSize: MAX_COOKIE_BYTES_PER_SITE,
    sizeCalculation: ({ key, value }) => key.length + value.length + '=; '.length,
    noDisposeOnSet: true,
    dispose: ({ domain, path, key }) => this.jar.store.removeCookie(domain, path, key, () => undefined),
  });

  /** Returns whether the cookie is new, changed or removed. */
  accept(header: string, url: URL): boolean {
    const cookie = this.jar.setCookieSync(header, url.href, { ignoreError: true });
    if (!cookie) return false;
    const id = `${cookie.domain};${cookie.path};${cookie.key}`;
    const before = this.kept.peek(id);
    this.kept.set(id, cookie);
    if (cookie.TTL() > 0) return before?.value !== cookie.value || (before.expiryTime() ?? Infinity) <= Date.now();
    this.kept.delete(id);
    return before !== undefined;
  }
}

/** The cookies that sites have set, in memory only. Past a limit, the least recently used are dropped. */
export class Cookies {
  private readonly sites = new LRUCache<string, SiteCookies>({ max: MAX_COOKIE_SITES });

  /** The Cookie header for a request. A cookie that the site has set since replaces the operator's of that name. */
  headerFor(url: URL, operatorCookies = ''): string {
    const site = this.sites.size > 0 ? this.sites.get(siteOf(url)) : undefined;
    if (!site) return operatorCookies;
    const cookies = site.jar.getCookiesSync(url.href, { sort: true });
    const given = operatorCookies
      .split(/;\s*/)
      .filter((pair) => pair && !cookies.some(({ key }) => pair.startsWith(`${key}=`)));
    return [...given, ...cookies.map((cookie) => cookie.cookieString())].join('; ');
  }

  /** Takes a response's Set-Cookie headers, and returns whether they changed anything. */
  accept(headers: readonly string[], url: URL): boolean {
    const name = siteOf(url);
    const site = this.sites.get(name) ?? new SiteCookies();
    this.sites.set(name, site);
    const valid = headers.filter((header) => header.length <= MAX_COOKIE_BYTES && isHeaderValue(header));
    const changes = valid.slice(-MAX_COOKIES_PER_SITE).map((header) => site.accept(header, url));
    return changes.includes(true);
  }
}

function siteOf({ hostname }: URL): string {
  return getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
}
