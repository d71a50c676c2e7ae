import type { HeaderList } from '../../../shared/urls.ts';
import { headerValue, headerValues } from '../../util/headers.ts';

const MAX_ROBOTS_LIFETIME_MS = 24 * 60 * 60_000;
/** For a file that asks not to be cached: fetching it before every page would double the site's load. */
const UNCACHED_ROBOTS_LIFETIME_MS = 10 * 60_000;

/** How long a robots.txt that arrived at `now` with these headers may be relied on. */
export function robotsLifetimeMs(headers: HeaderList, now: number): number {
  const stated = statedLifetimeMs(headers, now);
  if (stated === undefined) return MAX_ROBOTS_LIFETIME_MS;
  return stated > 0 ? Math.min(stated, MAX_ROBOTS_LIFETIME_MS) : UNCACHED_ROBOTS_LIFETIME_MS;
}

function statedLifetimeMs(headers: HeaderList, now: number): number | undefined {
  const directives = headerValues(headers, 'cache-control')
    .flatMap((value) => value.toLowerCase().split(/[,;]/))
    .map((directive) => directive.trim());
  if (directives.includes('no-cache') || directives.includes('no-store')) return 0;

  const ageMs = (Number(headerValue(headers, 'age')) || 0) * 1000;
  const maxAge = directives.map((directive) => /^max-age\s*=\s*"?(-?\d+)/.exec(directive)?.[1]).find(Boolean);
  if (maxAge !== undefined) return Number(maxAge) * 1000 - ageMs;

  const expires = headerValue(headers, 'expires');
  if (expires === undefined) return undefined;
  // Measured from the Date header, since the server's clock may be wrong. `Expires: 0` is in the past.
  const served = parseHttpDate(headerValue(headers, 'date') ?? '') ?? now;
  return (parseHttpDate(expires) ?? served) - served - ageMs;
}

function parseHttpDate(text: string): number | undefined {
  if (!/\d:\d\d/.test(text)) return undefined;
  const time = Date.parse(/GMT|UTC|[+-]\d{4}$/.test(text) ? text : `${text} GMT`);
  return Number.isNaN(time) ? undefined : time;
}
