import type { Role } from '../../model/records.ts';

/** A fetched page, as a node of the link graph. */
export interface GraphPage {
  id: number;
  key: string;
  depth: number;
  /** The id of its URL pattern. */
  pattern: number;
  referrer: number | null;
  copyOf: number | null;
}

export interface StoredLink {
  from: number;
  to: number;
  text: string;
  chrome: boolean;
}

/** A sitemap or a feed. */
export interface StoredListing {
  id: number;
  role: Role;
  referrer: number | null;
  /** It is an index that gives the date of each sitemap in it. */
  datesSitemaps: boolean;
}

/** What a recrawl reads to decide where to look. Blocked URLs are left out. */
export interface RevisitViews {
  /** Shallowest first. */
  graphPages(limit: number): Promise<GraphPage[]>;
  /** The links in these pages' content, and those of their menus that have a short text, as a pager's have. */
  linksFrom(ids: number[]): Promise<StoredLink[]>;
  listings(): Promise<StoredListing[]>;
  /** The pages that recrawls since then found changed more than once, most often first. */
  oftenChanged(since: number, limit: number): Promise<number[]>;
  /** The pages that have led to new ones since then, most recently first. */
  sourcesOfNew(since: number, limit: number): Promise<number[]>;
  /** Above it lie the URLs that are found from now on. */
  lastUrlId(): Promise<number>;
}
