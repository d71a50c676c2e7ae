import type { Address } from '../url/address.ts';

/** One entry for each distinct target of a page, in document order. Links of a page to itself are left out. */
export interface PageLink extends Address {
  /** The distinct anchor texts, an image's alt included, joined by line breaks. */
  text: string;
  /** Every link to this target has rel=nofollow. */
  nofollow: boolean;
  /** Every link to this target stands in a menu, header, footer or sidebar. */
  chrome: boolean;
  /** A sitemap index names it as a sitemap. */
  sitemap?: boolean;
  /** Its `lastmod` in a sitemap, or `updated` in a feed, in ms since 1970. */
  modifiedAt?: number;
  /** What following it would do, as its label or its handler says. */
  action?: string;
  /** A form or a rule made it a request by POST. */
  posted?: boolean;
}
