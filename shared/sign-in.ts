import { z } from 'zod';

/** A cookie as a browser keeps it. */
export const BrowserCookie = z.object({
  name: z.string(),
  value: z.string(),
  /** Without a leading dot. */
  domain: z.string(),
  /** False if subdomains are sent it too. */
  hostOnly: z.boolean().default(true),
  path: z.string().default('/'),
  secure: z.boolean().default(false),
  httpOnly: z.boolean().default(false),
  /** In ms since 1970. Null for a session cookie. */
  expiresAt: z.number().nullable().default(null),
});
export type BrowserCookie = z.infer<typeof BrowserCookie>;

const Items = z.array(z.tuple([z.string(), z.string()])).default([]);

/** The localStorage and sessionStorage of one origin. */
export const WebStorage = z.object({ origin: z.string(), local: Items, session: Items });
export type WebStorage = z.infer<typeof WebStorage>;

export const SessionSecrets = z.object({ cookies: z.array(BrowserCookie), storage: z.array(WebStorage).default([]) });
export type SessionSecrets = z.infer<typeof SessionSecrets>;

/** A browser's session with one site, which the crawl has taken over. */
export const SignIn = z.strictObject({
  /** The registrable domain, since that is as far as a cookie reaches. */
  site: z.string().min(1),
  source: z.enum(['window', 'file']),
  at: z.number().default(() => Date.now()),
  /** The sign-in window's. Some sites end a session when it changes. */
  userAgent: z
    .string()
    .regex(/^[\x20-\x7e]+$/)
    .optional(),
  /** Missing where they are encrypted and this process has no key. */
  secrets: SessionSecrets.optional(),
  /** The secrets as the system's key ring has encrypted them. They are then stored in no other form. */
  encrypted: z.string().optional(),
});
export type SignIn = z.infer<typeof SignIn>;

/** What may be shown of a sign-in. */
export const SignInSummary = z.object({
  site: z.string(),
  source: SignIn.shape.source,
  at: z.number(),
  encrypted: z.boolean(),
});
export type SignInSummary = z.infer<typeof SignInSummary>;
