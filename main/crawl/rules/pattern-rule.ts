import { parsePattern } from '../traps/pattern-syntax.ts';
import { asciiHost } from './host-names.ts';
import type { Matcher } from './matcher.ts';

const PARTS = /^(https?:\/\/)?([^/]*)(.*)$/is;
const ANY_HOST = 'host';

/** The window shows a pattern's letters as they are read, so they may be typed so; addresses hold them escaped. */
function escapeLetters(path: string): string {
  return path
    .replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase())
    .replace(/\P{ASCII}+/gu, (letters) => encodeURI(Buffer.from(letters).toString()));
}

/** The frontier lists a pattern under its host, without it. Typed so, it holds on any host, as a path does. */
export function patternRule(typed: string): Matcher | undefined {
  if (!typed.includes('{')) return undefined;
  const [, scheme = '', writtenHost = '', writtenPath = ''] = PARTS.exec(typed) ?? [];
  const host = /\P{ASCII}/u.test(writtenHost) ? asciiHost(writtenHost) : writtenHost;
  const path = escapeLetters(writtenPath);
  const text = scheme + host + path;
  const hasHost = text !== path;
  const pattern = parsePattern(hasHost ? text : ANY_HOST + path);
  if (!pattern) return undefined;
  const site = host.toLowerCase().replace(/^\{any\}/, '');
  return {
    text,
    literals: [site, /^[\w./~-]*/.exec(path)?.[0] ?? ''],
    host: site.replace(/:\d+$/, ''),
    test: ({ key, spellings: [{ target }] }) => pattern.matches(hasHost ? key : `http://${ANY_HOST}${target}`),
  };
}
