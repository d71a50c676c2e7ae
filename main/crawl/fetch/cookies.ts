import type { SignIn } from '../../../shared/sign-in.ts';
import { toJarCookies } from './browser-cookies.ts';
import { LRUCache } from 'lru-cache';
import { hash } from 'node:crypto';
import { Cookie, CookieJar } from 'tough-cookie';
import type { SiteCredentials } from '../../../shared/settings.ts';
import type { ScriptCookie } from '../../launch/render-messages.ts';
import { MAX_COOKIE_SITES, type SavedCookies } from '../../model/saved-cookies.ts';
import { registrableDomain } from '../../url/domain.ts';
import { repeatsChoice, type ChoiceCookies } from './choice-cookies.ts';
import { isHeaderValue } from './headers.ts';
import type { CookieTest } from './types.ts';

const MAX_COOKIE_BYTES = 4096;
export const MAX_COOKIES_PER_SITE = 50;
/** Servers commonly refuse a longer header, and would then refuse every page. */
export const MAX_COOKIE_BYTES_PER_SITE = 8000;

/** A script that sets a cookie for each page viewed would push out the session's. */
const MAX_SCRIPT_COOKIES_PER_SITE = 15;

const USUAL_LIMITS = { max: MAX_COOKIES_PER_SITE, maxSize: MAX_COOKIE_BYTES_PER_SITE };
/** As many as a browser keeps. Single sign-on may split one session over several cookies of 4,000 bytes. */
const SIGNED_IN_LIMITS = { max: 180, maxSize: 180 * MAX_COOKIE_BYTES };

const idOf = ({ domain, path, key }: Cookie): string => `${domain};${path};${key}`;

/** One registrable domain's cookies. The jar knows which to send; `kept` knows which is oldest. */
class SiteCookies {
  readonly jar = new CookieJar(undefined, { looseMode: true });
  private readonly kept: LRUCache<string, Cookie>;
  private readonly scriptNames = new Set<string>();

  constructor(saved: SavedCookies['cookies'] = [], limits = USUAL_LIMITS) {
    this.kept = new LRUCache({
      ...limits,
      sizeCalculation: ({ key, value }) => key.length + value.length + '=; '.length,
      noDisposeOnSet: true,
      dispose: ({ domain, path, key }) => this.jar.store.removeCookie(domain, path, key, () => undefined),
    });
    for (const cookie of saved.flatMap((fields) => Cookie.fromJSON(fields) ?? [])) {
      this.jar.store.putCookie(cookie, () => undefined);
      this.kept.set(idOf(cookie), cookie);
    }
  }

  /** Returns whether the cookie is new, changed or removed. */
  accept(header: string, url: URL, choices?: ChoiceCookies): boolean {
    // It counts as new, so that a page which redirects to itself for it is asked again, and may then set it.
    if (choices && url.search && this.refusesChoice(header, url, choices)) return true;
    const cookie = this.jar.setCookieSync(header, url.href, { ignoreError: true });
    if (!cookie) return false;
    const id = idOf(cookie);
    const before = this.kept.peek(id);
    this.kept.set(id, cookie);
    if (cookie.TTL() > 0) return before?.value !== cookie.value || (before.expiryTime() ?? Infinity) <= Date.now();
    this.kept.delete(id);
    return before !== undefined;
  }

  private refusesChoice(header: string, url: URL, choices: ChoiceCookies): boolean {
    const cookie = Cookie.parse(header);
    if (!cookie || !repeatsChoice(cookie.key, cookie.value, url)) return false;
    const before = this.jar.getCookiesSync(url.href).find(({ key }) => key === cookie.key);
    return before ? before.value !== cookie.value : choices === 'none';
  }

  letsScriptSet(header: string, url: URL): boolean {
    const name = header.split('=', 1)[0] ?? '';
    if (this.jar.getCookiesSync(url.href, { allPaths: true }).some(({ key, httpOnly }) => key === name && httpOnly))
      return false;
    if (this.scriptNames.size < MAX_SCRIPT_COOKIES_PER_SITE) this.scriptNames.add(name);
    return this.scriptNames.has(name);
  }

  drop(isUnwanted: (cookie: Cookie) => boolean): void {
    for (const cookie of [...this.kept.values()].filter(isUnwanted)) this.kept.delete(idOf(cookie));
  }

  toSaved(): SavedCookies['cookies'] {
    return [...this.kept.values()].reverse().map((cookie) => cookie.toJSON());
  }
}

/** The cookies that sites have set. Past a limit, the least recently used are dropped. */
export class Cookies {
  private readonly sites = new LRUCache<string, SiteCookies>({ max: MAX_COOKIE_SITES });
  private readonly unsaved = new Set<string>();
  /** By site: a digest of the operator's credentials. */
  private credentials = new Map<string, string>();
  private signIns = new Map<string, SignIn>();

  /** A session that a site gave us before would otherwise override the sign-in that the operator has just entered. */
  setCredentials(byOrigin: ReadonlyMap<string, SiteCredentials>, signIns: readonly SignIn[] = []): void {
    this.signIns = new Map(signIns.map((signIn) => [signIn.site, signIn]));
    const digests = new Map(signIns.map(({ site, at }) => [site, `signed in at ${at}`]));
    for (const [origin, credentials] of byOrigin) {
      const site = registrableDomain(new URL(origin).hostname);
      digests.set(site, hash('sha256', JSON.stringify([digests.get(site), credentials]), 'base64'));
    }
    for (const site of new Set([...digests.keys(), ...this.credentials.keys()]))
      if (digests.get(site) !== this.credentials.get(site) && this.sites.delete(site)) this.unsaved.add(site);
    this.credentials = digests;
  }

  /** The Cookie header for a request. A cookie that the site has set since replaces the operator's of that name. */
  headerFor(url: URL, operatorCookies = ''): string {
    const site = this.sites.size + this.signIns.size > 0 ? this.jarOf(registrableDomain(url.hostname)) : undefined;
    if (!site) return operatorCookies;
    const cookies = site.jar.getCookiesSync(url.href, { sort: true });
    const given = operatorCookies
      .split(/;\s*/)
      .filter((pair) => pair && !cookies.some(({ key }) => pair.startsWith(`${key}=`)));
    return [...given, ...cookies.map((cookie) => cookie.cookieString())].join('; ');
  }

  /** Takes a response's Set-Cookie headers, and returns whether they changed anything. */
  accept(headers: readonly string[], url: URL, choices?: ChoiceCookies): boolean {
    const name = registrableDomain(url.hostname);
    const site = this.jarOf(name) ?? new SiteCookies();
    this.sites.set(name, site);
    this.unsaved.add(name);
    const valid = headers.filter((header) => header.length <= MAX_COOKIE_BYTES && isHeaderValue(header));
    const changes = valid.slice(-MAX_COOKIES_PER_SITE).map((header) => site.accept(header, url, choices));
    return changes.includes(true);
  }

  hasCredentials(host: string): boolean {
    return this.credentials.has(registrableDomain(host));
  }

  forScripts(url: URL): ScriptCookie[] {
    const cookies = this.jarOf(registrableDomain(url.hostname))?.jar.getCookiesSync(url.href, { http: false }) ?? [];
    return cookies.map(({ key, value, path, domain, hostOnly, secure }) => {
      return { name: key, value, path: path ?? '/', domain: hostOnly ? undefined : (domain ?? undefined), secure };
    });
  }

  acceptFromScript(headers: readonly string[], url: URL): void {
    if (headers.length === 0) return;
    const name = registrableDomain(url.hostname);
    const site = this.jarOf(name) ?? new SiteCookies();
    this.sites.set(name, site);
    this.accept(
      headers.filter((header) => site.letsScriptSet(header, url)),
      url,
    );
  }

  drop(isUnwanted: CookieTest): void {
    for (const [name, site] of this.sites.entries()) site.drop((cookie) => isUnwanted(name, cookie));
  }

  restore(saved: SavedCookies[]): void {
    for (const { site, credentials, cookies } of saved) {
      if (credentials === (this.credentials.get(site) ?? '') && !this.unsaved.has(site))
        this.sites.set(site, new SiteCookies(cookies, this.signIns.has(site) ? SIGNED_IN_LIMITS : USUAL_LIMITS));
    }
  }

  /** The sites that have set cookies since the last call. */
  takeUnsaved(): SavedCookies[] {
    const sites = [...this.unsaved];
    this.unsaved.clear();
    return sites.map((site) => ({
      site,
      credentials: this.credentials.get(site) ?? '',
      cookies: this.sites.peek(site)?.toSaved() ?? [],
    }));
  }

  /** A site that the operator has signed in to starts with the browser's cookies. */
  private jarOf(site: string): SiteCookies | undefined {
    const given = this.sites.has(site) ? undefined : this.signIns.get(site)?.secrets?.cookies;
    if (given) this.sites.set(site, new SiteCookies(toJarCookies(given), SIGNED_IN_LIMITS));
    return this.sites.get(site);
  }
}
