import type { PageRanks } from '../../store/search-source.ts';
import type { SpamSignal } from '../spam/signal.ts';

export type Eventually<Value> = Value | Promise<Value>;

/**
 * Work that can be paused at every step. Whoever drives it passes each yielded value back to `next`, awaited if need
 * be, so the same work runs inside a synchronous transaction and against a server.
 */
export type Steps<Result = void> = Generator<unknown, Result, unknown>;

export function* take<Value>(value: Eventually<Value>): Steps<Value> {
  return (yield value) as Value;
}

export interface SurveyedPage {
  id: number;
  host: string;
  depth: number;
  length: number;
  listing: number;
  /** Its own text gives it away. */
  ownSpam: boolean;
  /** The last survey's signals, as JSON. */
  signals: string | null;
  overruled: boolean;
}

/** What the survey needs to know of a range of URL ids. */
export interface Stretch {
  /** In the index, and not gone. */
  pages: SurveyedPage[];
  /** Copies and redirects, with the URL that each stands for. */
  aliases: { id: number; target: number }[];
  blocked: number[];
  /** By ascending `from`, without nofollow. Each target is twice its id, plus one if it stands in a menu or footer. */
  links: { from: number; targets: number[] }[];
}

export interface IncomingLink {
  from: number;
  text: string;
  chrome: boolean;
}

export interface SurveyStore {
  /** The highest URL id, and the URLs whose entry, links or incoming links changed since the last survey that finished. */
  begin(): Eventually<{ lastId: number; changed: number[] }>;
  stretch(firstId: number, lastId: number): Eventually<Stretch>;
  /** Without nofollow. */
  linksTo(id: number, limit: number): Eventually<IncomingLink[]>;
  likenesses(ids: number[]): Eventually<{ id: number; title: string; language: string | null; sketch: Uint8Array }[]>;
  packedText(id: number): Eventually<Uint8Array | undefined>;
  urlOf(id: number): Eventually<string>;
  saveSignals(id: number, signals: SpamSignal[]): Eventually<void>;
  saveRanks(ranks: PageRanks): Eventually<void>;
  saveAnchors(anchors: { id: number; keys: string }[]): Eventually<void>;
  finish(): Eventually<void>;
}
