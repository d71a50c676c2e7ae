import type { Facts } from '../../../../shared/codes/phrases.ts';
import type { Reason } from '../../../../shared/codes/reasons.ts';
import type { Detection } from '../../../../shared/rules.ts';
import type { TrapSettings } from '../../../../shared/trap-settings.ts';
import type { HeaderList } from '../../../../shared/urls.ts';
import type { PageLink } from '../../../model/link.ts';
import type { Address } from '../../../url/address.ts';
import type { Fingerprints } from '../features/fingerprints.ts';

/** What the detectors see of a page with text. */
export interface ObservedPage {
  title: string;
  links: PageLink[];
  fingerprints: Fingerprints;
  checksum: string;
  canonical: Address | null;
}

/** A URL that every other rule admits. Roots, revisits and what the operator allowed are never judged. */
export interface Candidate {
  /** Canonical. */
  key: string;
  depth: number;
  /** The canonical URL of the page that led here; null for a sitemap's entry. */
  referrer: string | null;
  /** What `observe` returned as `lineage` for that page. */
  lineage: string | null;
  /** By how many levels of depth the detectors have pushed it back in the queue so far. */
  penalty: number;
}

export type Judgement =
  /** Fetch it, once it has been pushed back by this many levels of depth. */
  | { hold: false; penalty: number }
  /** Keep it unfetched until `Findings.release` names its `group`. It counts towards the detection with that id. */
  | { hold: true; reason: Reason; evidence: Facts; group: string; detection: string | null };

/** The outcome of a request, after any retries. Answers of a host that has banned us are never observed. */
export interface Observation extends Omit<Candidate, 'penalty'> {
  /** Null where no answer came. */
  status: number | null;
  /** Set where the fetch failed, such as `too-large` or `timeout`. */
  failure: Reason | null;
  /** For a 2xx page with text. */
  page: ObservedPage | null;
  /** The canonical target of a redirect. */
  redirect: string | null;
  /** The canonical URLs among its links, or its redirect's target, that the crawl had not met before. */
  newLinks: ReadonlySet<string>;
  /** It is a feed or a sitemap that a page linked to, and `newLinks` are among its entries. */
  isList?: boolean;
  /** The canonical URL of an indexed page with the same bytes. */
  exactCopyOf: string | null;
  /** Of the response; none where no answer came. */
  headers: HeaderList;
  /** A recrawl fetched it again and found it changed. Unchanged revisits are not observed. */
  revisit: boolean;
}

export interface Assessment {
  /** It brought text, an image or a file that its host had not shown before. Shown as its pattern's yield. */
  isNovel: boolean;
  /** Opaque and short. Stored with each URL that this page leads to, and given back with it. */
  lineage: string | null;
  /** Keeps the page out of the index: as a copy or view of the fetched page `of`, or as an error page. */
  exclude: { reason: 'near-copy' | 'view'; of: string } | { reason: 'soft-404' } | null;
}

/** A request outside the frontier: a made-up address, or a page again. Paced, logged, and within robots.txt. */
export interface Probe {
  url: string;
  purpose: 'made-up-address' | 'same-page-again';
  /** Tells the detectors which of them waits for the answer. */
  tag: string;
}

export type ProbeResult = Pick<Observation, 'status' | 'page' | 'redirect'> | 'not-allowed';

/** What has come up since the last call. The engine stores it together with the pages that caused it. */
export interface Findings {
  /** New or changed. */
  detections: Detection[];
  /** Held URLs of a group go back into the queue, where each is judged again: all, or `limit` spread over them. */
  release: { group: string; limit: number | null }[];
  probes: Probe[];
  /** Canonical URLs of pages already indexed that turned out to be error pages. */
  errorPages: string[];
  /** Pages already indexed that turned out to be a trap's, and have nothing of their own. */
  emptyPages: string[];
  /** Pages already indexed that turned out to be copies of the page `of`. */
  nearCopies: { key: string; of: string }[];
}

/** All detectors of one crawl. Synchronous; `load` must have been awaited for a URL's host before it is used. */
export interface Detectors {
  load(hostname: string): Promise<void>;
  /** The pattern that the frontier shows a URL under, such as `example.org/post/{n}`. Needs no `load`. */
  patternOf(key: string): string;
  /** For a new link, and for each further link to a held URL. The linking page has been observed. */
  judgeLink(candidate: Candidate): Judgement;
  /** Just before the request. Unless the judgement holds the URL or raises its penalty, the request must follow. */
  judgeFetch(candidate: Candidate): Judgement;
  /** Whether the host has begun to hold another kind of URL since the last call, so that its queue is worth a `review`. */
  takeNewHolds(hostname: string): boolean;
  /** For a URL that waits in the queue: the hold that it would meet at its turn. Samples and all others get undefined. */
  review(candidate: Omit<Candidate, 'penalty'>): Judgement | undefined;
  observe(observation: Observation): Assessment;
  /** For what is in the server's log but not observed: an announced feed, a retried error, a check for a ban. */
  countRequest(key: string): void;
  probed(probe: Probe, result: ProbeResult): void;
  /** Nothing of this host is queued or in flight: the last chance to ask for samples or probes. */
  hostIdle(hostname: string): void;
  /** At least 1. The gap between requests to a host that keeps serving copies is multiplied by it. */
  slowdown(hostname: string): number;
  takeFindings(): Findings;
  /** The state that changed since the last call, as blobs by name. Called every second or two, and at the end. */
  takeState(): Map<string, Uint8Array>;
  /** Another engine takes the host over. Call `takeState` first. */
  forget(hostname: string): void;
  configure(settings: TrapSettings): void;
}

export interface DetectorsSetup {
  settings: TrapSettings;
  /** In a cluster: whether this engine owns the host. The owner judges a link to its host before it fetches it. */
  holds?(hostname: string): boolean;
  /** Every saved blob whose name starts with the prefix. A host's blobs are `HOSTNAME/...`, and are erased with it. */
  loadState(prefix: string): Promise<Map<string, Uint8Array>>;
}
