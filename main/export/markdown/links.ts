// Where the links of a page lead once it is Markdown.
import { LRUCache } from 'lru-cache';
import { allSpans } from '../../page/content/blocks.ts';
import type { Content } from '../../page/content/content.ts';
import { MAX_BASE_CHARS, MAX_TOTAL_LINK_CHARS } from '../../page/limits.ts';
import { resolveHref } from '../../page/links.ts';
import type { LinkTarget } from '../../page/markdown/inline.ts';
import { Lookup } from '../../replay/lookup.ts';
import type { Address } from '../../url/address.ts';
import { hasRoute, withRouteOf } from '../../url/routes.ts';
import type { ContentSource } from './storage.ts';

const MAX_STEPS = 25;
const MAX_CACHED_LINKS = 100_000;
/** Besides the web's own. Any other scheme, such as `javascript:` or `data:`, leaves only the link's text. */
const CONTACT = /^(?:mailto|tel):/i;

/** The relative URL of the file for the address with this key, if there is one. */
export type LocalPath = (key: string) => string | undefined;

const fragmentOf = (written: string): string =>
  written.includes('#') ? (URL.parse(written.slice(written.indexOf('#')), 'http://host/')?.hash ?? '') : '';

function addressOf(written: string, { base, encoding }: Content): Address | null {
  return written.length <= MAX_BASE_CHARS ? resolveHref(written, base, encoding) : null;
}

export function linkTargets(content: Content, localPath?: LocalPath): LinkTarget {
  // One long address around thousands of paragraphs would be written with each.
  let room = MAX_TOTAL_LINK_CHARS;
  function resolve(written: string, isImage: boolean): string | null {
    if (CONTACT.test(written))
      return isImage || written.length > MAX_BASE_CHARS ? null : (URL.parse(written)?.href ?? null);
    // `#` alone is what a script's link has for an address.
    const address = written.trim() === '#' ? null : addressOf(written, content);
    if (!address || isImage) return address?.href ?? null;
    const routed = hasRoute(written) ? localPath?.(withRouteOf(written, address).key) : undefined;
    return routed ?? (localPath?.(address.key) ?? address.href) + fragmentOf(written);
  }
  return (written, isImage) => {
    const target = room > 0 ? resolve(written, isImage) : null;
    room -= target?.length ?? 0;
    return target;
  };
}

/** Finds the page that an address leads to: through redirects, copies, and the spellings that the crawl folded. */
export class PageFinder {
  private readonly found = new LRUCache<string, string>({ max: MAX_CACHED_LINKS });
  private readonly lookup: Lookup;

  /** `isEnd` says whether the search stops at a key. */
  constructor(
    private readonly source: ContentSource,
    private readonly isEnd: (key: string) => boolean | Promise<boolean>,
  ) {
    this.lookup = new Lookup(source);
  }

  /** Null if it leads to none. */
  async find(address: Address): Promise<string | null> {
    let key = this.found.get(address.key);
    if (key === undefined) this.found.set(address.key, (key = (await this.follow(address)) ?? ''));
    return key || null;
  }

  /** For the key of each of the page's links that leads to a page: the key of that page. */
  async findLinks(content: Content): Promise<Map<string, string>> {
    const ends = new Map<string, string>();
    for (const written of new Set(Array.from(allSpans(content.blocks), ({ style }) => style.href))) {
      const address = written === undefined ? null : addressOf(written, content);
      if (written === undefined || !address) continue;
      const routed = withRouteOf(written, address).key;
      if (routed !== address.key && (await this.isEnd(routed))) ends.set(routed, routed);
      const end = (await this.isEnd(address.key)) ? address.key : await this.find(address);
      if (end !== null) ends.set(address.key, end);
    }
    return ends;
  }

  private async follow(start: Address): Promise<string | null> {
    const { views, policy } = this.source;
    let address = start;
    for (let step = 0; step < MAX_STEPS; step++) {
      if (policy.blockedBy(address) !== null) return null;
      if (await this.isEnd(address.key)) return address.key;
      let key = await views.standInOf(address.key);
      if (key === null) {
        const answer = await this.lookup.find(address);
        if (answer.kind === 'missing' || answer.capture.key === address.key) return null;
        key = answer.capture.key;
      }
      address = { key, href: key };
    }
    return null;
  }
}
