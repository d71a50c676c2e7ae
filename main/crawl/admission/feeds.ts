import type { PageLink } from '../../model/link.ts';
import type { Verdict } from '../../model/records.ts';
import { LRUCache } from 'lru-cache';

/** After this many feeds in a row that listed nothing new, only a sample of their like is read. */
const MAX_MISSES = 3;
const MAX_SHAPES = 10_000;
const COMMENTS_IN_URL = /\/comments?(?:[/.?_-]|$)|[?&]feed=comments|[?&]withcomments=/i;
const COMMENTS_IN_TITLE = /\bcomments\b|kommentar|commentaires|comentarios|commenti\b|댓글|コメント|评论|комментари/i;

/** Its entries are places on a page that we have, each under an address of its own. */
export function isCommentsFeed({ key, text }: PageLink): boolean {
  return COMMENTS_IN_URL.test(key) || COMMENTS_IN_TITLE.test(text);
}

/** `/2024/otters/feed/` and `/2025/stoats/feed/` are alike: one host, as many folders, the same parameters. */
function shapeOf(key: string): string {
  const { host, pathname, searchParams } = new URL(key);
  return [host, pathname.split('/').length, ...new Set(searchParams.keys())].join(' ');
}

/** Keeps a site whose every page names a feed of its own from costing two requests a page. It lasts for one run. */
export class FeedSampler {
  /** By shape: the feeds that listed nothing new, or were passed over, since the last that did. */
  private readonly misses = new LRUCache<string, number>({ max: MAX_SHAPES });
  /** The feeds that one site names on other hosts count as one shape, or a directory of blogs would have all read. */
  private readonly foreignShapes = new LRUCache<string, string>({ max: MAX_SHAPES });

  private shapeOf(key: string): string {
    return this.foreignShapes.get(key) ?? shapeOf(key);
  }

  record(key: string, listedNewPages: boolean): void {
    const shape = this.shapeOf(key);
    this.misses.set(shape, listedNewPages ? 0 : (this.misses.get(shape) ?? 0) + 1);
  }

  /**
   * Asked once, just before the request. The 8th, 16th, 32nd and so on are still read, in case they differ.
   * `namedBy` is given for a feed on a host that is not crawled.
   */
  objection(key: string, namedBy?: string): Verdict | undefined {
    if (namedBy !== undefined) this.foreignShapes.set(key, new URL(namedBy).host);
    const misses = this.misses.get(this.shapeOf(key)) ?? 0;
    if (misses < MAX_MISSES) return undefined;
    this.record(key, false);
    const isSample = misses > 2 * MAX_MISSES && Number.isInteger(Math.log2(misses));
    return isSample ? undefined : { state: 'skipped', reason: 'feed-not-needed' };
  }
}
