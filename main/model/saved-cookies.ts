import { z } from 'zod';
import type { MaybePromise } from './maybe-promise.ts';

export const MAX_COOKIE_SITES = 5000;

/** The cookies that one registrable domain has set. */
export const SavedCookies = z.object({
  site: z.string(),
  /** A digest of the operator's credentials for the site at the time. With other credentials, the cookies are void. */
  credentials: z.string(),
  /** As tough-cookie writes them, oldest first. */
  cookies: z.array(z.record(z.string(), z.unknown())),
});
export type SavedCookies = z.infer<typeof SavedCookies>;

/** Cookies are secrets. They are kept beside the credentials, apart from the captures and from every export. */
export interface CookieStorage {
  /** Of one site, or of all. */
  readCookies(site?: string): MaybePromise<SavedCookies[]>;
  /** Replaces those of the given sites. A site with no cookies is removed. */
  writeCookies(changed: SavedCookies[]): MaybePromise<void>;
}
