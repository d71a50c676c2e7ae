import { toWarning, type Problem } from '../../../shared/problem.ts';
import type { SessionSecrets, SignIn } from '../../../shared/sign-in.ts';
import { registrableDomain } from '../../url/domain.ts';

const MAX_NAMED_SITES = 5;

export const siteOfUrl = (url: string): string => registrableDomain(URL.parse(url)?.hostname ?? '');

const siteOfDomain = (domain: string): string => registrableDomain(/^[^[]*:/.test(domain) ? `[${domain}]` : domain);

const isLive = ({ expiresAt }: { expiresAt: number | null }): boolean => (expiresAt ?? Infinity) > Date.now();

/**
 * One sign-in for the site of each of these URLs, if the browser has anything for it. The rest is dropped: a browser
 * also holds the session with the single sign-on service, and its export may hold that with the person's bank.
 */
export function signInsFor(
  urls: string[],
  { cookies, storage }: SessionSecrets,
  details: Pick<SignIn, 'source' | 'userAgent'>,
): SignIn[] {
  const live = cookies.filter(isLive).map((cookie) => ({ cookie, site: siteOfDomain(cookie.domain) }));
  return [...new Set(urls.map(siteOfUrl))].flatMap((site) => {
    const secrets = {
      cookies: live.filter((own) => own.site === site).map(({ cookie }) => cookie),
      storage: storage.filter(({ origin, local, session }) => siteOfUrl(origin) === site && (local[0] ?? session[0])),
    };
    return secrets.cookies.length + secrets.storage.length > 0 ? { site, ...details, at: Date.now(), secrets } : [];
  });
}

/** For a file that gave no sign-in. */
export function whyNoSignIn(urls: string[], { cookies }: SessionSecrets, file: string): Problem {
  const wanted = [...new Set(urls.map(siteOfUrl))];
  const found = [...new Set(cookies.map(({ domain }) => siteOfDomain(domain)))];
  const name = (sites: string[]): string =>
    sites.slice(0, MAX_NAMED_SITES).join(', ') + (sites.length > MAX_NAMED_SITES ? ', …' : '');
  return found.some((site) => wanted.includes(site))
    ? toWarning('cookies-expired', { file, site: name(wanted) })
    : toWarning('cookies-of-other-sites', { file, site: name(wanted), others: name(found) });
}
