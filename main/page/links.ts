import '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import type { PageLink } from '../model/link.ts';
import type { Address } from '../url/address.ts';
import { toAddress, withoutFragment } from '../url/canonical.ts';
import { hasRoute, withRouteOf } from '../url/routes.ts';
import {
  MAX_ANCHOR_CHARS,
  MAX_LINKS,
  MAX_RELOAD_DELAY_SECONDS,
  MAX_TOTAL_ANCHOR_CHARS,
  MAX_TOTAL_LINK_CHARS,
} from './limits.ts';
import type { Cut } from './page.ts';
import { toField } from './text.ts';

/** One link as the page wrote it. Several anchors may share one target. */
export type Anchor = Pick<PageLink, 'href' | 'text' | 'nofollow' | 'chrome'>;

const SENDS_UTF8 = /^(?:utf-|replacement)/;
const NOT_ASCII = /\P{ASCII}+/gu;

/** A browser sends the path in UTF-8, but the query in the encoding of the page. */
export function resolveHref(href: string, base: string, encoding = 'utf-8'): Address | null {
  const mark = SENDS_UTF8.test(encoding) ? -1 : href.indexOf('?');
  if (mark < 0) return toAddress(href, base);
  const query = href.slice(mark).replace(NOT_ASCII, (text) => percentEncodeAfterEncoding(encoding, text, ` "#'<>`));
  return toAddress(href.slice(0, mark) + query, base);
}

/** Gathers the distinct targets of one document, resolving each distinct `href` once. */
export class LinkList {
  readonly links: PageLink[] = [];
  private readonly byHref = new Map<string, PageLink | null>();
  private readonly byKey = new Map<string, PageLink>();
  private readonly ownKey: string | undefined;
  private characters = 0;
  private isCut = false;

  constructor(
    url: string,
    private readonly base = url,
    private readonly encoding = 'utf-8',
    private readonly keepsRoutes = false,
  ) {
    const own = toAddress(url);
    this.ownKey = (own && withRouteOf(url, own))?.key;
  }

  /** Set once a link has been dropped at a limit. */
  get cut(): Cut | undefined {
    return this.isCut ? { linksCut: this.links.length } : undefined;
  }

  /** Null for what is not HTTP, leads to the document itself, or is past the limits. */
  add({ href, text, nofollow, chrome }: Anchor): PageLink | null {
    const link = this.linkTo(this.keepsRoutes && hasRoute(href) ? href : withoutFragment(href));
    if (!link) return null;
    link.nofollow &&= nofollow;
    link.chrome &&= chrome;
    if (text !== '' && text !== link.text && link.text.length < MAX_TOTAL_ANCHOR_CHARS) addText(link, text);
    return link;
  }

  addHref(href: string): PageLink | null {
    return this.add({ href, text: '', nofollow: false, chrome: false });
  }

  private linkTo(href: string): PageLink | null {
    let link = this.byHref.get(href);
    if (link !== undefined || this.isCut) return link ?? null;
    const resolved = resolveHref(href, this.base, this.encoding);
    const address = resolved && this.keepsRoutes ? withRouteOf(href, resolved) : resolved;
    link = address && address.key !== this.ownKey ? (this.byKey.get(address.key) ?? this.create(address)) : null;
    if (this.byHref.size < MAX_LINKS) this.byHref.set(href, link);
    return link;
  }

  private create({ href, key }: Address): PageLink | null {
    this.isCut = this.links.length >= MAX_LINKS || this.characters >= MAX_TOTAL_LINK_CHARS;
    if (this.isCut) return null;
    const link = { href, key, text: '', nofollow: true, chrome: true };
    this.byKey.set(key, link);
    this.links.push(link);
    this.characters += href.length;
    return link;
  }
}

function addText(link: PageLink, written: string): void {
  const text = toField(written, Math.min(MAX_ANCHOR_CHARS, MAX_TOTAL_ANCHOR_CHARS - link.text.length - 1));
  if (link.text === '') link.text = text;
  else if (text !== '' && !`\n${link.text}\n`.includes(`\n${text}\n`)) link.text += `\n${text}`;
}

/** Adds a link that was found after the page's own were gathered. */
export function addLink({ links }: { links: PageLink[] }, address: Address, chrome: boolean): void {
  const known = links.find(({ key }) => key === address.key);
  if (known) Object.assign(known, { nofollow: false, chrome: known.chrome && chrome });
  else links.push({ ...address, text: '', nofollow: false, chrome });
}

/** Whether a meta refresh or a Refresh header loads the page at `url` again, and soon. */
export function reloadsSoon(content: string, url: string, base = url): boolean {
  const target = refreshTarget(content);
  const seconds = parseFloat(content);
  if (target === null) return seconds <= MAX_RELOAD_DELAY_SECONDS;
  return !(seconds > MAX_RELOAD_DELAY_SECONDS) && toAddress(target, base)?.key === toAddress(url)?.key;
}

/** The URL in `5; url='/next'`, from a meta refresh or a Refresh header. Null where the page only reloads itself. */
export function refreshTarget(content: string): string | null {
  const prefix = /^\s*(?:[\d.]+(?:\s*[;,]\s*|\s+)(?:url\s*=\s*)?|;?url\s*=\s*)/i.exec(content)?.[0];
  if (prefix === undefined) return null;
  const rest = content.slice(prefix.length);
  const quote = /^["']/.exec(rest)?.[0];
  return (quote ? rest.split(quote, 2)[1] : rest)?.trim() || null;
}

/** Whether a `link` element or Link header names a page to crawl: the next or previous one, or a translation. */
export function leadsToPage(relations: string[], hasLanguage: boolean): boolean {
  return relations.some((name) => /^(?:next|prev|previous)$/.test(name) || (name === 'alternate' && hasLanguage));
}
