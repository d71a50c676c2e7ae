// A browser's exported cookies: Netscape's cookies.txt, or the JSON of a browser extension, Playwright or Puppeteer.
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { domainToASCII } from 'node:url';
import { z } from 'zod';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { BrowserCookie, SessionSecrets } from '../../../shared/sign-in.ts';

const MAX_FILE_BYTES = 16 * 2 ** 20;
/** Browsers keep no cookie of more than 4,096 bytes. */
const MAX_LINE_CHARS = 16_384;
const HTTP_ONLY_MARK = /^#HttpOnly_/i;
const FLAG = /^(true|false)$/i;
/** Empty for a session cookie. A spreadsheet writes `1.8E+09`. */
const EXPIRY = /^(-?\d+(\.\d+)?(e\+?\d+)?)?$/i;
/** In seconds, the year 5138. Some exporters count in milliseconds, and Chrome in microseconds since 1601. */
const MAX_EXPIRY_SECONDS = 1e11;
const MAX_EXPIRY_MS = 1e14;
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;

const JsonCookie = z.object({
  name: z.string(),
  value: z.string(),
  domain: z.string(),
  path: z.string().nullish(),
  hostOnly: z.boolean().nullish(),
  secure: z.boolean().nullish(),
  httpOnly: z.boolean().nullish(),
  expirationDate: z.number().nullish(),
  expires: z.union([z.number(), z.string()]).nullish(),
  expiry: z.number().nullish(),
});
const JsonStorage = z.object({
  origin: z.string(),
  localStorage: z.array(z.object({ name: z.string(), value: z.string() })),
});
const JsonExport = z.preprocess(
  (json) => (Array.isArray(json) ? { cookies: json } : json),
  z.object({ cookies: z.array(JsonCookie), origins: z.array(JsonStorage).default([]) }),
);

/** 0 and -1 stand for a session cookie. */
function expiryOf(time: number): number | null {
  if (!(time > 0)) return null;
  if (time < MAX_EXPIRY_SECONDS) return Math.round(time * 1000);
  return Math.round(time < MAX_EXPIRY_MS ? time : time / 1000 - MS_FROM_1601_TO_1970);
}

/** Some exporters add the port, which a cookie does not have. */
function domainOf(written: string): string {
  const name = written.replace(/^\./, '').replace(/^([^:]+|\[.*\]):\d+$/, '$1');
  return domainToASCII(name) || name.toLowerCase();
}

/** Editors and chat programs turn the tabs into spaces. An empty expiry then leaves no trace. */
function fieldsOf(line: string): string[] {
  const byTab = line.split('\t').map((field) => field.trim());
  if (byTab.length === 6 || byTab.length === 7) return byTab;
  const words = line.split(/\s+/);
  if (words.length <= 6 && !EXPIRY.test(words[4] ?? '')) words.splice(4, 0, '');
  return [...words.slice(0, 6), words.slice(6).join(' ')];
}

function readLine(line: string): BrowserCookie | null {
  const [domain = '', subdomains = '', path = '', secure = '', expiry = '', name = '', value = ''] = fieldsOf(
    line.replace(HTTP_ONLY_MARK, ''),
  );
  const isCookie = FLAG.test(subdomains) && path.startsWith('/') && FLAG.test(secure) && EXPIRY.test(expiry);
  if (!isCookie || name + value === '') return null;
  return {
    name,
    value,
    domain: domainOf(domain),
    hostOnly: !/true/i.test(subdomains) && !domain.startsWith('.'),
    path,
    secure: /true/i.test(secure),
    httpOnly: HTTP_ONLY_MARK.test(line),
    expiresAt: expiryOf(Number(expiry)),
  };
}

/** An error names the line and never quotes it, since it may hold a secret. */
function readNetscape(text: string, file: string): SessionSecrets {
  const cookies = text.split(/\r\n?|\n/).flatMap((written, index) => {
    const line = written.trim();
    if (line === '' || (line.startsWith('#') && !HTTP_ONLY_MARK.test(line))) return [];
    const cookie = line.length > MAX_LINE_CHARS ? null : readLine(line);
    if (cookie) return cookie;
    const isHeader = /^(cookie:\s*)?[^\s=]+=/i.test(line);
    throw new CrawldeckError(isHeader ? 'cookie-header-in-file' : 'bad-cookie-line', { file, line: index + 1 });
  });
  return { cookies, storage: [] };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function readJson(text: string, file: string): SessionSecrets {
  const { data } = JsonExport.safeParse(parseJson(text));
  if (!data) throw new CrawldeckError('bad-cookie-json', { file });
  const cookies = data.cookies.map((cookie): BrowserCookie => {
    const expiry = cookie.expirationDate ?? cookie.expires ?? cookie.expiry ?? 0;
    return {
      name: cookie.name,
      value: cookie.value,
      domain: domainOf(cookie.domain),
      hostOnly: cookie.hostOnly ?? !cookie.domain.startsWith('.'),
      path: cookie.path ?? '/',
      secure: cookie.secure ?? false,
      httpOnly: cookie.httpOnly ?? false,
      expiresAt: expiryOf(Number.isNaN(Number(expiry)) ? Date.parse(String(expiry)) / 1000 : Number(expiry)),
    };
  });
  const storage = data.origins.map(({ origin, localStorage }) => ({
    origin,
    local: localStorage.map(({ name, value }): [string, string] => [name, value]),
    session: [],
  }));
  return { cookies, storage };
}

/** Everything in the file, of whatever site and however old. `file` is its name, for errors. */
export function parseCookieFile(bytes: Uint8Array, file: string): SessionSecrets {
  if (bytes.length > MAX_FILE_BYTES) throw new CrawldeckError('file-too-large', { file, maxBytes: MAX_FILE_BYTES });
  // Files that were joined have a byte order mark in the middle too.
  const text = legacyHookDecode(bytes, 'utf-8').replaceAll('\ufeff', '');
  if (text.startsWith('SQLite format 3')) throw new CrawldeckError('cookie-database', { file });
  const secrets = /^\s*[[{]\s*[{"\]}]/.test(text) ? readJson(text, file) : readNetscape(text, file);
  if (secrets.cookies.length + secrets.storage.length === 0) throw new CrawldeckError('no-cookies', { file });
  return secrets;
}
