import type { SignIn } from '../../../shared/sign-in.ts';
import { registrableDomain } from '../../url/domain.ts';
import { isUtf8 } from 'node:buffer';
import type { CrawlSettings, SiteCredentials } from '../../../shared/settings.ts';
import type { HeaderList } from '../../../shared/urls.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import type { FetchRequest } from './types.ts';

const MAX_REFERER_BYTES = 4096;

const ACCEPT: Record<FetchRequest['purpose'], string> = {
  page: 'text/html,application/xhtml+xml,application/xml;q=0.9,application/pdf;q=0.8,text/plain;q=0.8,*/*;q=0.5',
  sitemap: 'application/xml,text/xml,text/plain;q=0.8,*/*;q=0.5',
  robots: 'text/plain,*/*;q=0.5',
  check: 'text/html,*/*;q=0.8',
  resource: '*/*',
};

export interface Identity {
  settings: CrawlSettings;
  /** By origin. */
  credentials: ReadonlyMap<string, SiteCredentials>;
  signIns?: readonly SignIn[];
  cookies: { headerFor(url: URL, operatorCookies?: string): string };
}

type RequestHeaders = { sent: Record<string, string>; stored: HeaderList };

export function isHeaderValue(value: string | null | undefined): value is string {
  return !!value && /^[\t\x20-\x7e\x80-\xff]+$/.test(value);
}

const signInFor = ({ hostname }: URL, { signIns }: Identity): SignIn | undefined =>
  signIns?.find(({ site }) => site === registrableDomain(hostname));

/** `stored` is `sent` with every secret blanked. */
export function requestHeaders(url: URL, request: FetchRequest, identity: Identity): RequestHeaders {
  const { settings, credentials } = identity;
  const open: Record<string, string> = {
    host: url.host,
    'user-agent': signInFor(url, identity)?.userAgent ?? settings.userAgent ?? DEFAULT_USER_AGENT,
    accept: request.accept ?? ACCEPT[request.purpose],
    'accept-language': settings.acceptLanguage,
    // Our zstd decoder is JavaScript, and slower than the others.
    'accept-encoding': 'gzip, deflate, br, zstd;q=0.5',
  };
  const referer = request.referrer && refererFor(url, request.referrer, identity);
  if (referer) open.referer = referer;
  if (request.post) open.origin = request.pageHeaders?.origin ?? url.origin;
  if (request.post?.type) open['content-type'] = request.post.type;
  if (settings.from) open.from = settings.from;
  if (isHeaderValue(request.etag)) open['if-none-match'] = request.etag;
  if (isHeaderValue(request.lastModified)) open['if-modified-since'] = request.lastModified;

  const secret = credentialHeaders(request.anonymous ? undefined : credentials.get(url.origin));
  for (const [name, value] of Object.entries(request.pageHeaders ?? {})) if (!(name in open)) secret[name] ??= value;
  const cookie = !request.anonymous && identity.cookies.headerFor(url, secret.cookie);
  if (cookie) secret.cookie = cookie;

  const sent = { ...open, ...secret };
  const stored: HeaderList = Object.entries(sent).map(([name, value]) => [name, name in secret ? '' : value]);
  return { sent, stored };
}

export function credentialHeaders(site: SiteCredentials | undefined): Record<string, string> {
  if (!site) return {};
  const headers = Object.fromEntries(Object.entries(site.headers).map(([name, value]) => [name.toLowerCase(), value]));
  if (site.basicAuth) headers.authorization = `Basic ${Buffer.from(site.basicAuth).toString('base64')}`;
  if (site.cookie) headers.cookie = headers.cookie ? `${headers.cookie}; ${site.cookie}` : site.cookie;
  return headers;
}

/** The paths of a site that needs credentials are private too, so other origins learn only its origin. */
function refererFor(url: URL, referrer: string, identity: Identity): string | undefined {
  const from = URL.parse(referrer);
  if (!from) return undefined;
  const { protocol, origin, pathname, search } = from;
  if (protocol !== 'http:' && protocol !== url.protocol) return undefined;
  const whole = origin + pathname + search;
  const isPrivate =
    origin !== url.origin && (identity.credentials.has(origin) || signInFor(from, identity) !== undefined);
  return isPrivate || whole.length > MAX_REFERER_BYTES ? `${origin}/` : whole;
}

/** From Node's flat list of names and values, in the order received. */
export function responseHeaders(raw: readonly string[]): HeaderList {
  const headers: HeaderList = [];
  for (let index = 0; index < raw.length; index += 2) {
    const name = (raw[index] ?? '').toLowerCase();
    headers.push([name, name === 'set-cookie' ? '' : (raw[index + 1] ?? '')]);
  }
  return headers;
}

/** Node reads headers as Latin-1. Bytes that are not UTF-8 are escaped, so that the server gets them back unchanged. */
export function decodeLocation(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  if (isUtf8(bytes)) return bytes.toString();
  return value.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}
