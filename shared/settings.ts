import { PartRule } from './changes.ts';
import { SignIn } from './sign-in.ts';
import { z } from 'zod';
import { Language } from './codes/phrases.ts';
import { TrapSettings } from './trap-settings.ts';

/** setTimeout fires at once for a longer delay. */
const MAX_TIMER_MS = 2 ** 31 - 1;
const MINUTES_PER_YEAR = 525_600;
export const MAX_BODY_BYTES = 256 * 2 ** 20;
const budget = z.int().min(1).nullable().default(null);
const list = z.array(z.string().trim().min(1)).default([]);
const headerText = z
  .string()
  .trim()
  .regex(/^[\x20-\x7e]+$/, 'use plain ASCII on one line');

export const Scope = z.enum(['host', 'path', 'domain', 'any']);
export type Scope = z.infer<typeof Scope>;

/** Each key is a command line option of the same name; docs/crawling.md explains them. */
export const CrawlSettings = z.strictObject({
  scope: Scope.default('host'),
  include: list,
  /** `NAME`, `HOST?NAME` or `HOST/PATH?NAME`: URLs that differ only in such a parameter count as one. */
  ignoreParam: list,
  /** Null: 1000 ms, or 100 ms on loopback. */
  delay: z.int().min(0).max(MAX_TIMER_MS).nullable().default(null),
  /** `HOST=MS`: the delay for one host. */
  hostDelay: list,
  perHost: z.int().min(1).max(256).default(2),
  perAddress: z.int().min(1).max(1024).default(6),
  concurrency: z.int().min(1).max(1024).default(32),
  maxPages: budget,
  maxDepth: z.int().min(0).nullable().default(null),
  maxPagesPerHost: budget,
  /** Of running time, in one run. */
  maxMinutes: z.number().min(0.01).max(MINUTES_PER_YEAR).nullable().default(null),
  maxRequestsPerMinute: budget,
  maxBytesPerSecond: budget,
  maxUrlLength: z.int().min(1).max(32_768).default(8192),
  maxBytes: z
    .int()
    .min(1)
    .max(MAX_BODY_BYTES)
    .default(16 * 2 ** 20),
  timeout: z.int().min(1).max(MAX_TIMER_MS).default(30_000),
  retries: z.int().min(0).max(100).default(3),
  /** Null: Crawldeck/VERSION. */
  userAgent: headerText.nullable().default(null),
  from: headerText.regex(/\S@\S/, 'give an e-mail address').nullable().default(null),
  acceptLanguage: headerText.default('en,ko;q=0.9,*;q=0.5'),
  ignoreRobots: list,
  strictRobots: z.boolean().default(false),
  /** `listed`: those that robots.txt names. `guess`: /sitemap.xml too. */
  sitemaps: z.enum(['listed', 'guess', 'off']).default('listed'),
  followActions: z.boolean().default(false),
  /** Images, styles, scripts and attachments, on any host: `check` requests each, `save` also stores it. */
  assets: z.enum(['off', 'check', 'save']).default('off'),
  maxFileBytes: z
    .int()
    .min(1)
    .default(4 * 2 ** 30),
  /** Links that leave the scope are requested once, and not parsed. */
  checkLinks: z.boolean().default(false),
  /** Which pages are loaded in a browser. `auto`: those whose content or links are left to scripts. */
  render: z.enum(['off', 'auto', 'always']).default('off'),
  /** How often one rendered page may be scrolled, or have a control such as "more" or a tab pressed. */
  maxClicks: z.int().min(0).max(10_000).default(100),
  /** Hosts on which handlers are run and controls pressed although the crawl has credentials for them. */
  allowClicks: list,
  /** Rules, as in `include`, for the addresses that may be asked by POST. */
  allowPost: list,
  /** `PAGES CALL -> ADDRESS`: where a script's link leads. */
  linkRule: list,
  contentSelector: z.string().trim().min(1).nullable().default(null),
  /** Parts of pages whose changes are folded, and parts whose changes are reported even if they seem to be noise. */
  ignorePart: z.array(PartRule).default([]),
  watchPart: z.array(PartRule).default([]),
  /** Stored versions of one URL. Null keeps all. */
  keepVersions: budget,
  /** `HOST:ADDRESS`, or curl's `HOST:PORT:ADDRESS`. `*.example.org` pins every subdomain. */
  resolve: list,
  allowAddress: list,
  /** Whether HTTP_PROXY and HTTPS_PROXY count where the crawl has no proxy of its own. */
  envProxy: z.boolean().default(true),
  /** A PEM file of certificate authorities to trust besides the usual ones. */
  caFile: z.string().min(1).nullable().default(null),
  /** Hosts whose certificate is not checked. */
  insecure: list,
  traps: TrapSettings.prefault({}),
});
export type CrawlSettings = z.infer<typeof CrawlSettings>;

/** The presets of the new-crawl form. Each lists the settings that differ from the defaults. */
export const purposes = {
  search: {},
  audit: { assets: 'check', checkLinks: true, sitemaps: 'guess' },
  archive: { assets: 'save', render: 'auto', sitemaps: 'guess' },
} satisfies Record<string, Partial<CrawlSettings>>;
export type Purpose = keyof typeof purposes;

export type SettingsChange = Partial<Omit<CrawlSettings, 'traps'>> & { traps?: Partial<TrapSettings> };

/** Not parsed here, since zod would fill in defaults over the saved settings. It is validated after the merge. */
export const SettingsChange = z.custom<SettingsChange>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'expected an object',
);

export const SiteCredentials = z.strictObject({
  origin: z.string(),
  /** `USER:PASSWORD` for Basic authentication. */
  basicAuth: z.string().includes(':', 'expected USER:PASSWORD').optional(),
  headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), headerText).default({}),
  cookie: headerText.optional(),
});
export type SiteCredentials = z.infer<typeof SiteCredentials>;

/** Kept apart from the settings, so that nothing that shows or exports settings can leak it. */
export const Access = z.strictObject({
  sites: z.array(SiteCredentials).default([]),
  proxy: z.string().nullable().default(null),
  /** At most one for a site. */
  signIns: z.array(SignIn).optional(),
});
export type Access = z.infer<typeof Access>;

/** Adds to the saved credentials, in order; an origin given with nothing else loses all of its own. */
export const AccessChange = z.strictObject({
  sites: z.array(SiteCredentials).optional(),
  proxy: z.string().nullable().optional(),
  /** Addresses whose sites lose their sign-in. */
  signOut: z.array(z.string()).optional(),
  /** Each replaces the sign-in that its site had. */
  signIns: z.array(SignIn).optional(),
});
export type AccessChange = z.infer<typeof AccessChange>;

export const Theme = z.enum(['system', 'light', 'dark']);

export const Preferences = z.object({
  /** Null: the system's language. */
  language: Language.nullable(),
  theme: Theme,
  notifications: z.boolean(),
  /** False until the first launch has started the demo. */
  welcomed: z.boolean(),
  lastCrawl: z.string().nullable(),
  /** The columns of the Pages screen, in order. Null: the usual ones. */
  pageColumns: z.array(z.object({ name: z.string(), width: z.number() })).nullable(),
  window: z
    .object({ x: z.number(), y: z.number(), width: z.number(), height: z.number(), maximized: z.boolean() })
    .nullable(),
});
export type Preferences = z.infer<typeof Preferences>;

export const defaultPreferences: Preferences = {
  language: null,
  theme: 'system',
  notifications: true,
  welcomed: false,
  lastCrawl: null,
  pageColumns: null,
  window: null,
};
