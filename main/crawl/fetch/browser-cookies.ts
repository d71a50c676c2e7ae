import type { BrowserCookie } from '../../../shared/sign-in.ts';
import type { SavedCookies } from '../../model/saved-cookies.ts';
import { withoutBrackets } from './addresses.ts';
import { isHeaderValue } from './headers.ts';

const MAX_DATE_MS = 8.64e15;

/** A browser sends a cookie's letters as UTF-8, and Node writes a header as Latin-1. */
const asHeaderBytes = (text: string): string => Buffer.from(text).toString('latin1');

/** A browser's cookies in the form in which the jar's are saved. One that no header could carry is left out. */
export function toJarCookies(cookies: BrowserCookie[]): SavedCookies['cookies'] {
  return cookies
    .map(({ name, value, domain, expiresAt, ...flags }) => ({
      ...flags,
      key: asHeaderBytes(name),
      value: asHeaderBytes(value),
      domain: withoutBrackets(domain),
      expires: expiresAt === null ? 'Infinity' : new Date(Math.min(expiresAt, MAX_DATE_MS)).toISOString(),
    }))
    .filter(({ key, value }) => isHeaderValue(`${key}=${value}`));
}
