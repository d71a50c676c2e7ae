import { domainToUnicode } from 'node:url';
import { normalForm } from '../../../shared/normal-form.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, originOf } from '../../url/canonical.ts';

const ESCAPES = /(?:%[\da-f]{2})+|%/gi;
/** Unescaped, these would change where a URL's parts begin and end. */
const DELIMITERS = /[%/?#&=;+]/g;

function escape(character: string): string {
  return `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
}

/** Decodes every escape that is UTF-8, except those of the characters in `keep`. */
function decode(text: string, keep: RegExp): string {
  const decoded = text.replace(ESCAPES, (run) => {
    try {
      return (run === '%' ? run : decodeURIComponent(run)).replace(keep, escape);
    } catch {
      return run.toUpperCase();
    }
  });
  // macOS writes Hangul and accents in file names decomposed (NFD).
  return normalForm(decoded);
}

/** The spelling in which rules and URLs are compared: `/%ED%95%9C` and `/한` are the same, `%2F` and `/` are not. */
export function comparableForm(text: string): string {
  return decode(text, DELIMITERS);
}

/** A query's name or value as the server reads it. */
export function decodeParameter(text: string): string {
  return decode(text.replaceAll('+', ' '), /(?!)/g);
}

/** One way of writing a URL, taken apart. */
export interface Spelling {
  url: string;
  scheme: string;
  hostname: string;
  /** The default one, where the URL gives none. */
  port: string;
  /** Path and query. */
  target: string;
}

export function toSpelling(url: string): Spelling {
  const origin = originOf(url);
  const scheme = origin.slice(0, origin.indexOf(':'));
  const hostname = hostnameOf(origin);
  const port = origin.slice(scheme.length + hostname.length + '://:'.length) || defaultPort(scheme);
  return { url, scheme, hostname: hostname.replace(/\.$/, ''), port, target: url.slice(origin.length) };
}

export function defaultPort(scheme: string): string {
  return scheme === 'https' ? '443' : '80';
}

/** What a person sees in a browser's address bar, or reads the query as. */
function readableForm(url: string): string {
  const mark = url.indexOf('?');
  const decoded =
    mark < 0 ? comparableForm(url) : comparableForm(url.slice(0, mark)) + decodeParameter(url.slice(mark));
  if (!url.includes('xn--')) return decoded;
  const { hostname } = toSpelling(url);
  return decoded.replace(hostname, () => domainToUnicode(hostname) || hostname);
}

/** A URL with each spelling that a rule may have been written in: escaped, unescaped, and so on. Most have one. */
export interface SpelledUrl extends Address {
  /** The canonical one first. */
  spellings: [Spelling, ...Spelling[]];
}

export function withSpellings({ key, href }: Address): SpelledUrl {
  const spellings: SpelledUrl['spellings'] = [toSpelling(key)];
  if (href === key && !/[%+]|xn--/.test(key)) return { key, href, spellings };
  for (const url of [href, comparableForm(key), comparableForm(href), readableForm(key), readableForm(href)]) {
    if (!spellings.some((spelling) => spelling.url === url)) spellings.push(toSpelling(url));
  }
  return { key, href, spellings };
}
