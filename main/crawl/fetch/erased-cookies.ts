import { domainMatch } from 'tough-cookie';
import type { CookieStorage } from '../../model/saved-cookies.ts';
import { registrableDomain } from '../../url/domain.ts';
import { withoutBrackets } from './addresses.ts';
import type { CookieTest } from './types.ts';

/** Finds the cookies that belong to erased hosts alone. One that a remaining host is sent too may be its session. */
export function cookiesOnlyOf(erasedHosts: ReadonlySet<string>, remainingHosts: ReadonlySet<string>): CookieTest {
  const [erased, remaining] = [bySite(erasedHosts), bySite(remainingHosts)];
  return (site, { domain, hostOnly }) => {
    const isSentTo = (host: string): boolean =>
      hostOnly ? withoutBrackets(host) === domain : domainMatch(host, String(domain)) === true;
    return erased.get(site)?.some(isSentTo) === true && !remaining.get(site)?.some(isSentTo);
  };
}

export async function eraseSavedCookies(storage: CookieStorage, isErased: CookieTest): Promise<void> {
  const changed = (await storage.readCookies()).flatMap((saved) => {
    const cookies = saved.cookies.filter((cookie) => !isErased(saved.site, cookie));
    return cookies.length < saved.cookies.length ? [{ ...saved, cookies }] : [];
  });
  if (changed.length > 0) await storage.writeCookies(changed);
}

function bySite(hosts: ReadonlySet<string>): Map<string, string[]> {
  const sites = new Map<string, string[]>();
  for (const host of hosts) {
    const site = registrableDomain(host);
    if (!sites.has(site)) sites.set(site, []);
    sites.get(site)?.push(host);
  }
  return sites;
}
