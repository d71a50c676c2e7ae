import { z } from 'zod';
import { Facts } from './codes/phrases.ts';
import { HeaderList } from './urls.ts';

/** 0 is the first crawl, and 1 the first recrawl. */
export const VisitNumber = z.int().min(0);

/** Without `url`, the first root. Without `visit`, the latest. */
export const ReplayPage = z.object({ crawl: z.string(), url: z.string().optional(), visit: VisitNumber.optional() });

export const ReplayStart = z.object({
  /** Where the page's redirects end. */
  url: z.string(),
  /** Oldest first. */
  visits: z.array(z.object({ visit: VisitNumber, startedAt: z.number() })),
});
export type ReplayStart = z.infer<typeof ReplayStart>;

export const StoredAnswer = z.object({
  kind: z.literal('capture'),
  /** As it was fetched, which may be another spelling than was asked for. */
  url: z.string(),
  fetch: z.number(),
  at: z.number(),
  status: z.number(),
  /** Only those that describe the content. */
  headers: HeaderList,
  /** What `replayBytes` takes. Null for an empty body. */
  body: z.string().nullable(),
  bytes: z.number(),
});
export type StoredAnswer = z.infer<typeof StoredAnswer>;

export const MissingAnswer = z.object({
  kind: z.literal('missing'),
  url: z.string(),
  /** As in the completeness check. */
  reason: z.string(),
  evidence: Facts.nullable(),
  /** False if the site or a rule would refuse it again. */
  fetchable: z.boolean(),
});
export type MissingAnswer = z.infer<typeof MissingAnswer>;

export const ReplayAnswer = z.discriminatedUnion('kind', [
  StoredAnswer,
  z.object({ kind: z.literal('redirect'), status: z.number(), location: z.string() }),
  MissingAnswer,
]);
export type ReplayAnswer = z.infer<typeof ReplayAnswer>;

const Bounds = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

/** What the window asks of the view that shows a saved page. `bounds` are in the window's CSS pixels. */
export const ReplayControl = z.discriminatedUnion('action', [
  z.object({ action: z.literal('open'), crawl: z.string(), url: z.string() }),
  z.object({ action: z.literal('place'), bounds: Bounds }),
  z.object({ action: z.literal('go'), url: z.string() }),
  z.object({ action: z.literal('visit'), visit: VisitNumber.optional() }),
  z.object({ action: z.literal('outside'), page: ReplayPage }),
  z.object({ action: z.enum(['back', 'forward', 'reload', 'close']) }),
]);
export type ReplayControl = z.infer<typeof ReplayControl>;

export interface ReplayState {
  url: string;
  title: string;
  canGoBack: boolean;
  canGoForward: boolean;
  /** Null if the page is not stored. */
  savedAt: number | null;
  /** What the page has asked for in vain since it was loaded. */
  missing: (MissingAnswer & { isPage: boolean })[];
  /** A stored file that a link led to, and that cannot be shown. */
  download: { url: string; fetch: number; name: string } | null;
  /** The page's process has died. */
  hasCrashed: boolean;
}

/** `key`: the shortcut for the address bar was pressed in the saved page. */
export type ReplayMessage = { state: ReplayState } | { key: 'address' };

/** The keys that work both in the saved page and in its toolbar. On a Mac, Alt and an arrow move by a word. */
export function replayShortcut(
  { key, code, alt, command }: { key: string; code: string; alt: boolean; command: boolean },
  isMac: boolean,
): 'back' | 'forward' | 'reload' | 'address' | undefined {
  if (isMac ? command && code === 'BracketLeft' : alt && key === 'ArrowLeft') return 'back';
  if (isMac ? command && code === 'BracketRight' : alt && key === 'ArrowRight') return 'forward';
  if (key === 'F5') return 'reload';
  // AltGr counts as Ctrl and Alt, and types a letter.
  return key === 'F6' || (command && !alt && code === 'KeyL') ? 'address' : undefined;
}
