// Secrets are never shown, so nobody can send the saved ones back with a change. What a change does not name is kept.
import type { Access, AccessChange, SiteCredentials } from '../../../shared/settings.ts';
import { siteOfUrl } from '../../crawl/sign-in/take-over.ts';
import { originOf } from '../../url/canonical.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';

/** `[http://][USER[:PASSWORD]@]HOST:PORT`. A password may hold an `@` that nobody escaped. */
const PROXY = /^(?<scheme>\w+:\/\/)?(?:(?<user>[^:]*)(?<password>:.*)?@)?(?<host>[^@]*)$/s;
/** It comes along when a cookie is copied from a browser's developer tools. */
const COOKIE_HEADER_NAME = /(^|; )\s*cookie:\s*/gi;

export function splitProxy(proxy: string): { scheme: string; user?: string; password?: string; host: string } {
  const { scheme = '', user, password, host = '' } = PROXY.exec(proxy.trim())?.groups ?? {};
  return { scheme, user, password, host };
}

/** A new address keeps the saved login, unless it names another. `http://@HOST:PORT` names none. */
function mergeProxy(saved: string | null, given: string): string {
  const [old, { scheme, user, password, host }] = [splitProxy(saved ?? ''), splitProxy(given)];
  if (user === '' && password === undefined) return scheme + host;
  const keeps = old.user !== undefined && password === undefined && (user ?? old.user) === old.user;
  return keeps ? `${scheme}${old.user}${old.password ?? ''}@${host}` : given;
}

function mergeCookies(saved: string | undefined, given: string | undefined): string | undefined {
  if (saved === undefined || given === undefined) return given ?? saved;
  const pairsOf = (cookies: string): string[] => cookies.split(/;\s*/).filter(Boolean);
  const nameOf = (pair: string): string => pair.slice(0, pair.indexOf('=') + 1);
  const replaced = new Set(pairsOf(given).map(nameOf));
  return [...pairsOf(saved).filter((pair) => !replaced.has(nameOf(pair))), given].join('; ');
}

function mergeSite(saved: SiteCredentials | undefined, given: SiteCredentials): SiteCredentials {
  const replaced = new Set(Object.keys(given.headers).map((name) => name.toLowerCase()));
  // A password and an Authorization header are two ways to say the same, so the newer one stands.
  const basicAuth = given.basicAuth ?? (replaced.has('authorization') ? undefined : saved?.basicAuth);
  if (given.basicAuth !== undefined) replaced.add('authorization');
  const kept = Object.entries(saved?.headers ?? {}).filter(([name]) => !replaced.has(name.toLowerCase()));
  const cookie = mergeCookies(saved?.cookie, given.cookie?.replace(COOKIE_HEADER_NAME, '$1'));
  return {
    origin: given.origin,
    ...(basicAuth !== undefined && { basicAuth }),
    headers: { ...Object.fromEntries(kept), ...given.headers },
    ...(cookie !== undefined && { cookie }),
  };
}

function mergeSignIns(
  { signIns: saved = [] }: Access,
  { signOut = [], signIns = [] }: AccessChange,
): Access['signIns'] {
  const dropped = new Set(signOut.map((address) => siteOfUrl(parseTypedUrl(address).key)));
  const all = [...saved.filter(({ site }) => !dropped.has(site)), ...signIns];
  return all.length > 0 ? [...new Map(all.map((signIn) => [signIn.site, signIn])).values()] : undefined;
}

export function mergeAccess(saved: Access, given: AccessChange = {}): Access {
  const { sites: changes = [], proxy } = given;
  const signIns = mergeSignIns(saved, given);
  const sites = new Map(saved.sites.map((site) => [site.origin, site]));
  for (const change of changes) {
    const origin = originOf(parseTypedUrl(change.origin).key);
    const isBlank = (change.basicAuth ?? change.cookie ?? Object.keys(change.headers)[0]) === undefined;
    if (isBlank) sites.delete(origin);
    else sites.set(origin, mergeSite(sites.get(origin), { ...change, origin }));
  }
  return {
    sites: [...sites.values()],
    proxy: proxy === undefined ? saved.proxy : proxy && mergeProxy(saved.proxy, proxy),
    ...(signIns && { signIns }),
  };
}
