import type { PageText } from '../model/page-text.ts';
import type { Facts } from '../../shared/codes/phrases.ts';
import type { UnreadReason } from '../../shared/codes/reasons.ts';
import type { ScriptNotes, ScriptSignals } from '../../shared/script-signals.ts';
import type { PageLink } from '../model/link.ts';
import type { PageSummary } from '../model/page-summary.ts';
import type { SearchDocument } from '../model/search-document.ts';
import type { Cut, Directives, ParsedPage, ReadTask } from '../page/page.ts';
import type { LoadingPage } from '../page/script/imports.ts';
import type { Address } from '../url/address.ts';
import type { Fingerprints } from './traps/features/fingerprints.ts';

interface ReadBody {
  /** SHA-256 of the body, in base64. */
  checksum: string;
  /** The body under raw deflate, as it is stored. */
  packed: Uint8Array;
  directives: Directives;
  links: PageLink[];
  /** Where the task asked for them. */
  assets?: PageLink[];
  loadingPage?: LoadingPage;
  cut?: Cut;
  /** For a task with `linesOnly`, which gets nothing else of the page. */
  text?: PageText;
}

/** `aborted`: the crawl stopped meanwhile. `refused`: the first request that our rules kept the page from making. */
export type Rendering =
  | { kind: 'rendered'; refused: string | null }
  | { kind: 'failed'; reason: 'render-timeout' | 'render-failed'; evidence: Facts }
  | { kind: 'aborted' };

export interface ReadPage
  extends
    ReadBody,
    Pick<
      ParsedPage,
      'forward' | 'reloads' | 'asksToSignIn' | 'cookies' | 'feeds' | 'missingNotice' | 'hasNoText' | 'file' | 'scripts'
    > {
  kind: 'page';
  title: string;
  canonical: Address | null;
  refresh: Address | null;
  /** It looks like a login form or a bot challenge. */
  loginWall: boolean;
  fingerprints: Fingerprints;
  document: SearchDocument;
  summary?: PageSummary;
  /** It is nearly empty, with scripts. */
  needsScript?: boolean;
  signals?: ScriptSignals & ScriptNotes;
  /** Where a browser was asked. If that went well, all the rest was read from its DOM. */
  rendering?: Rendering;
}

export type ReadResult =
  | ReadPage
  | (ReadBody & { kind: 'sitemap' })
  | (ReadBody & { kind: 'not-text' | 'stylesheet' | 'script' })
  | (ReadBody & { kind: 'unreadable'; detail: string; reason: UnreadReason; evidence: Facts });

/** Reads in a pool of threads. A body that takes too long comes back as unreadable. */
export interface BodyReader {
  /** Starts the first thread ahead of the first body. */
  warmUp(): void;
  read(task: ReadTask): Promise<ReadResult>;
  close(): Promise<void>;
}
