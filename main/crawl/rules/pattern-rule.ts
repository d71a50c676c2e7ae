import { parsePattern } from '../../url/pattern.ts';
import { asciiHost } from './host-names.ts';
import type { Matcher } from './matcher.ts';

const PARTS = /^(https?:\/\/)?([^/]*)(.*)$/is;

/** The window shows `/게시판/{n}` unescaped, so it may be typed that way. URLs hold such letters escaped. */
function escapeLetters(path: string): string {
  return path
    .replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase())
    .replace(/\P{ASCII}+/gu, (letters) => encodeURI(Buffer.from(letters).toString()));
}

/** A pattern needs a host. In a saved path rule braces are text: broken templates do link to `/products/{id}`. */
export function patternRule(typed: string): Matcher | undefined {
  if (!typed.includes('{')) return undefined;
  const [, scheme = '', writtenHost = '', writtenPath = ''] = PARTS.exec(typed) ?? [];
  const host = /\P{ASCII}/u.test(writtenHost) ? asciiHost(writtenHost) : writtenHost;
  const path = escapeLetters(writtenPath);
  const text = scheme + host + path;
  const pattern = parsePattern(text);
  if (!pattern) return undefined;
  const site = host.toLowerCase().replace(/^\{any\}/, '');
  return {
    text,
    literals: [site, /^[\w./~-]*/.exec(path)?.[0] ?? ''],
    host: site.replace(/:\d+$/, ''),
    test: ({ key }) => pattern.matches(key),
  };
}
