import { getDomain } from 'tldts';

/**
 * The part of a host name that one owner holds: `example.co.uk` of `www.example.co.uk`, and `ann.github.io` whole.
 * An IP address, or a name such as `localhost`, is its own domain.
 */
export function registrableDomain(hostname: string): string {
  return getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
}
