import type { Facts } from '../../../shared/text/phrases.ts';
import type { HeaderList } from '../../../shared/urls.ts';
import type { SearchDocument } from '../../search/document.ts';
import type { Fingerprints } from '../traps/fingerprints.ts';
import type { Address } from '../urls/address.ts';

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
}

/** A stretch of text that crosses neither a block nor the edge of a link. White space is collapsed, not trimmed. */
export interface TextRun {
  text: string;
  /** Runs of one paragraph, cell, item or heading share this number, and read rightly when joined with ''. */
  block: number;
  /** 1 to 6 inside a heading, else 0. */
  heading: number;
  link: boolean;
  /** In a menu, header, footer or sidebar, or outside the operator's content selector. */
  chrome: boolean;
  /** `collapsed`: not shown, in a way that honest menus and tabs use. `concealed`: off screen, tiny or without contrast. */
  hidden: false | 'collapsed' | 'concealed';
}

/** What robots META and X-Robots-Tag, taken together, forbid. */
export interface Directives {
  noindex: boolean;
  nofollow: boolean;
  noarchive: boolean;
}

/** A page of HTML, plain text or PDF. It never leaves the reading thread. */
export interface ParsedPage {
  title: string;
  description: string;
  keywords: string;
  /** As the page or its headers declare it. */
  language: string | null;
  /** The page's own date, as YYYY-MM-DD. */
  date: string | null;
  runs: TextRun[];
  links: PageLink[];
  /** Absolute URLs of its images, video and audio. */
  media: string[];
  canonical: Address | null;
  /** The target of a meta refresh or Refresh header. Also in `links`. */
  refresh: Address | null;
  hasPasswordField: boolean;
  /** It looks like a login form or a bot challenge. */
  gate: boolean;
  directives: Directives;
}

export interface ReadTask {
  url: string;
  headers: HeaderList;
  /** After Content-Encoding is undone. */
  body: Uint8Array;
  /** Our product token, for directives addressed to us. */
  agent: string;
  /** True for a host under --ignore-robots: no directive and no rel=nofollow is reported. */
  ignoreDirectives: boolean;
  contentSelector: string | null;
  /** robots.txt or a sitemap index named it as a sitemap. */
  sitemap: boolean;
  /** Also list what it loads, and read stylesheets. */
  assets?: boolean;
}

interface ReadBody {
  /** SHA-256 of the body, in base64. */
  checksum: string;
  /** The body under raw deflate, as it is stored. */
  packed: Uint8Array;
  directives: Directives;
  links: PageLink[];
  /** Where the task asked for them. */
  assets?: PageLink[];
}

/** `aborted`: the crawl stopped meanwhile. `refused`: the first request that our rules kept the page from making. */
export type Rendering =
  | { kind: 'rendered'; refused: string | null }
  | { kind: 'failed'; reason: 'render-timeout' | 'render-failed'; evidence: Facts }
  | { kind: 'aborted' };

export interface PageReading extends ReadBody {
  kind: 'page';
  title: string;
  canonical: Address | null;
  refresh: Address | null;
  /** It looks like a login form or a bot challenge. */
  gate: boolean;
  fingerprints: Fingerprints;
  document: SearchDocument;
  /** It is nearly empty, with scripts. */
  needsScript?: boolean;
  /** Where a browser was asked. If that went well, all the rest was read from its DOM. */
  rendering?: Rendering;
}

export type Reading =
  | PageReading
  | (ReadBody & { kind: 'sitemap' })
  | (ReadBody & { kind: 'not-text' | 'stylesheet' })
  | (ReadBody & { kind: 'unreadable'; detail: string });

/** Reads in a pool of threads. A body that takes too long comes back as unreadable. */
export interface Reader {
  /** Starts the first thread ahead of the first body. */
  warmUp(): void;
  read(task: ReadTask): Promise<Reading>;
  close(): Promise<void>;
}
