import type { MaybePromise } from '../../model/maybe-promise.ts';
import type { SpamSignal } from '../../model/search-document.ts';
import type { PageRanks } from '../index/storage.ts';

/**
 * Work that can be paused at every step. Whoever drives it passes each yielded value back to `next`, awaited if need
 * be, so the same work runs inside a synchronous transaction and against a server.
 */
export type Steps<Result = void> = Generator<unknown, Result, unknown>;

/** A long loop yields once in this many ids, so that the crawl's own writes get in between. */
export const IDS_PER_STEP = 1000;

/** `yield* awaited(x)` is the `await x` of `Steps`. */
export function* awaited<Value>(value: MaybePromise<Value>): Steps<Value> {
  return (yield value) as Value;
}

export interface GraphPage {
  id: number;
  host: string;
  depth: number;
  length: number;
  listing: number;
  /** Its own text has spam signals: keyword stuffing or hidden text. */
  ownSpam: boolean;
  /** The link spam signals of the last analysis, as JSON. */
  signals: string | null;
  overruled: boolean;
}

/** What link analysis needs to know of a range of URL ids. */
export interface GraphSlice {
  /** In the index, and not gone. */
  pages: GraphPage[];
  /** Copies and redirects, with the URL that each stands for. */
  aliases: { id: number; target: number }[];
  blocked: number[];
  /** By ascending `from`, without nofollow. Each target is twice its id, plus one if it stands in a menu or footer. */
  links: { from: number; targets: number[] }[];
}

/** Further links to one page add no anchor text. */
export const MAX_ANCHOR_LINKS = 200;

export interface IncomingLink {
  from: number;
  text: string;
  chrome: boolean;
}

export interface LinkAnalysisStore {
  /** The highest URL id, and the URLs whose entry, links or incoming links changed since the last finished analysis. */
  begin(): MaybePromise<{ lastId: number; changed: number[] }>;
  slice(firstId: number, lastId: number): MaybePromise<GraphSlice>;
  /** Without nofollow. */
  linksTo(id: number, limit: number): MaybePromise<IncomingLink[]>;
  sketches(ids: number[]): MaybePromise<{ id: number; title: string; language: string | null; sketch: Uint8Array }[]>;
  packedText(id: number): MaybePromise<Uint8Array | undefined>;
  urlOf(id: number): MaybePromise<string>;
  saveSignals(id: number, signals: SpamSignal[]): MaybePromise<void>;
  saveRanks(ranks: PageRanks): MaybePromise<void>;
  saveAnchors(anchors: { id: number; keys: string }[]): MaybePromise<void>;
  finish(): MaybePromise<void>;
}
