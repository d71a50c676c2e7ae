import { domainToUnicode } from 'node:url';
import { normalForm } from '../../../shared/normal-form.ts';
import type { Address } from '../../url/address.ts';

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
  // Files named on a Mac spell Hangul and accents in parts.
  return normalForm(decoded);
}

/** The one spelling in which rules and URLs are compared: `/%ED%95%9C` and `/한` are the same, `%2F` and `/` are not. */
export function plainForm(text: string): string {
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

export function splitUrl(url: string): Spelling {
  const start = url.indexOf('://') + 3;
  const slash = url.indexOf('/', start);
  const end = slash < 0 ? url.length : slash;
  const colon = url[end - 1] === ']' ? -1 : url.lastIndexOf(':', end);
  const scheme = url.slice(0, start - 3);
  const hasPort = colon >= start;
  return {
    url,
    scheme,
    hostname: url.slice(start, hasPort ? colon : end).replace(/\.$/, ''),
    port: hasPort ? url.slice(colon + 1, end) : defaultPort(scheme),
    target: url.slice(end),
  };
}

export function defaultPort(scheme: string): string {
  return scheme === 'https' ? '443' : '80';
}

/** What a person sees in a browser's address bar, or reads the query as. */
function readableForm(url: string): string {
  const mark = url.indexOf('?');
  const decoded = mark < 0 ? plainForm(url) : plainForm(url.slice(0, mark)) + decodeParameter(url.slice(mark));
  if (!url.includes('xn--')) return decoded;
  const { hostname } = splitUrl(url);
  return decoded.replace(hostname, () => domainToUnicode(hostname) || hostname);
}

/** A URL as rules see it. Most have a single spelling. */
export interface Subject extends Address {
  /** The canonical one first. */
  spellings: [Spelling, ...Spelling[]];
}

export function subjectOf({ key, href }: Address): Subject {
  const spellings: Subject['spellings'] = [splitUrl(key)];
  if (href === key && !/[%+]|xn--/.test(key)) return { key, href, spellings };
  for (const url of [href, plainForm(key), plainForm(href), readableForm(key), readableForm(href)]) {
    if (!spellings.some((spelling) => spelling.url === url)) spellings.push(splitUrl(url));
  }
  return { key, href, spellings };
}
