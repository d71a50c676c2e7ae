// An app may keep its pages in the fragment. Where pages are rendered, such a route is part of the address.
import type { Address } from './address.ts';
import { normalizeEscapes } from './canonical.ts';

/** `#/about` and `#!/about`. `#/` is the app's own address, and `#top` a place in a page. */
const ROUTE = /^[^#]*(#!?\/[^]+)$/;

export const hasRoute = (href: string): boolean => href.includes('#') && ROUTE.test(href);

/** `address` is what `href` resolves to, which has no fragment. */
export function withRouteOf(href: string, address: Address): Address {
  const route = href.includes('#') ? ROUTE.exec(href.trim())?.[1] : undefined;
  if (!route) return address;
  const { hash } = new URL(route, 'http://host/');
  return { href: address.href + hash, key: address.key + normalizeEscapes(hash) };
}
