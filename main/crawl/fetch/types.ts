import type { Facts } from '../../../shared/codes/phrases.ts';
import type { FetchFailureReason } from '../../../shared/codes/reasons.ts';
import type { Access, CrawlSettings } from '../../../shared/settings.ts';
import type { HeaderList } from '../../../shared/urls.ts';
import type { ScriptCookie } from '../../launch/render-messages.ts';
import type { StoredBody } from '../../model/batch.ts';
import type { SavedCookies } from '../../model/saved-cookies.ts';
import type { ChoiceCookies } from './choice-cookies.ts';

/** Name resolution is passed in, so that the address guard can be tested without connecting. */
export type Resolver = (hostname: string) => Promise<string[]>;

export interface FetcherSetup {
  settings: CrawlSettings;
  access: Access;
  /** Host names of the roots. These, and names under `resolve`, may be at private addresses. */
  namedHosts: ReadonlySet<string>;
}

export interface SavedFile {
  bytes: number;
  body: StoredBody;
}

/** Takes a body that need not fit in memory. */
export interface FileSink {
  mayKeep(headers: HeaderList): boolean;
  add(chunk: Buffer): Promise<void>;
  finish(): Promise<SavedFile>;
  drop(): Promise<void>;
}

export interface FetchRequest {
  url: string;
  /** Makes it a POST. */
  post?: { type: string; body: string };
  referrer?: string | null;
  /** Validators of the stored version. */
  etag?: string | null;
  lastModified?: string | null;
  /**
   * `page`: the body is downloaded only if its type may hold text.
   * `sitemap`: any type, up to the sitemap limit.
   * `robots`: any type; what lies past the robots.txt limit is dropped without failing.
   * `check`: the status is all that is wanted.
   * `resource`: any type, for a page that is being rendered.
   */
  purpose: 'page' | 'sitemap' | 'robots' | 'check' | 'resource';
  /** A stylesheet is downloaded too. */
  stylesheets?: boolean;
  /** Receives a body that is not markup, such as a video. Such a download times out only if it is silent or drips. */
  fileSink?: FileSink;
  accept?: string;
  /** Headers that a rendered page's script has set. */
  pageHeaders?: Record<string, string>;
  /** Send neither the operator's credentials nor cookies. */
  anonymous?: boolean;
  /** Keep none that the response sets: a guest's session would replace the operator's. */
  ignoreCookies?: boolean;
  /** Left out, a cookie that repeats a choice in the address is kept like any other. */
  choiceCookies?: ChoiceCookies;
  signal: AbortSignal;
  /** Called once the request is sent. The politeness delay is measured from then. */
  onSent?: () => void;
  /** Called for each chunk received. The download waits for a returned promise. */
  onBytes?: (bytes: number) => Promise<void> | undefined;
}

export interface FetchResponse {
  kind: 'response';
  status: number;
  /** With credentials and cookies blanked, fit to be stored. */
  requestHeaders: HeaderList;
  /** Names in lower case. The values of Set-Cookie are blanked. */
  headers: HeaderList;
  /** After Content-Encoding is undone. Null where it was not downloaded. */
  body: Buffer | null;
  /** Set where it is a document or an archive that was not downloaded, because it is larger than this limit. */
  exceedsBytes?: number;
  /** Set where the body went to the request's `fileSink`. */
  file?: SavedFile;
  /** The Location header, read as UTF-8 and not yet resolved. */
  location: string | null;
  /** The response set a cookie that we did not have, or changed one. */
  setCookie: boolean;
  startedAt: number;
  /** Until the headers arrived. */
  responseMs: number;
  /** When the server's certificate ends, in ms since 1970. */
  certificateEndsAt?: number;
  /** Its type is that of an image, and its first bytes say otherwise. Only a crawl that takes assets looks. */
  falseImage?: 'empty' | 'html';
}

export interface FetchFailure {
  kind: 'failure';
  reason: FetchFailureReason;
  evidence: Facts;
  /** Null if the failure came before the headers. */
  status: number | null;
  /** Another try might succeed. False for a body that is too large or never ends, a certificate, a private address. */
  transient: boolean;
  /** What was too large is a PDF or another download, and so no endless stream. */
  isFile?: boolean;
}

export type FetchResult = FetchResponse | FetchFailure | { kind: 'aborted' };

export type CookieTest = (site: string, cookie: { domain?: unknown; hostOnly?: unknown }) => boolean;

export interface SavableCookies {
  drop(isUnwanted: CookieTest): void;
  restore(saved: SavedCookies[]): void;
  takeUnsaved(): SavedCookies[];
}

/** The cookies as a rendered page's scripts may use them. */
export interface PageCookies {
  /** The crawl has credentials or a sign-in for the site of this host. */
  hasCredentials(host: string): boolean;
  /** Not those that are HttpOnly, nor those that the operator typed, which may be. */
  forScripts(url: URL): ScriptCookie[];
  acceptFromScript(headers: readonly string[], url: URL): void;
}

/** One request, with no redirect followed. It never rejects. */
export interface Fetcher {
  readonly cookies: SavableCookies & PageCookies;
  fetch(request: FetchRequest): Promise<FetchResult>;
  /** The address that requests to this URL's host go to, cached; null where it has none or the guard refuses it. */
  addressOf(url: URL): Promise<string | null>;
  /** On stopping: whoever waits for a name's address gets none. */
  abortLookups(): void;
  /** Takes effect for the next request. Cookies are kept, except those of a site whose credentials have changed. */
  configure(setup: FetcherSetup): void;
  close(): void;
}
