import type { Facts } from '../../../../shared/codes/phrases.ts';
import type { Reason } from '../../../../shared/codes/reasons.ts';
import type { TrapSettings } from '../../../../shared/trap-settings.ts';
import type { UrlFeatures } from '../features/url.ts';
import type { Tables } from '../state/tables.ts';
import type { SampleQuota } from './base.ts';
import type { HostModel } from './host.ts';
import type { Link } from './link.ts';
import type { FetchedPage, Verdict } from './page.ts';

export interface Hold {
  reason: Reason;
  /** The figures that fill the reason's sentence. */
  evidence: Facts;
  /** The id given to `host.detections.open`. */
  detection: number;
  /** What `host.outbox.release` frees it by. By default, `host.group(detector.name)`. */
  group?: string;
  /** While this has passes left, the URL is fetched as a sample all the same. */
  quota?: SampleQuota;
}

/** One way of telling traps from content. Every hook is optional, and is called in the order of `detectors/list.ts`. */
export interface TrapDetector<State = unknown> {
  /** Its state is saved under this name. */
  readonly name: string;
  /** The setting that turns it off. It then gets only `credit` and `heldGroups`, which free what it held. */
  readonly setting?: keyof TrapSettings;
  /** Its private state for one host. What it keeps in `tables` is saved with the crawl; anything else is not. */
  initial?(tables: Tables): State;

  /** Holds a URL, or has no opinion. Asked when a link is found, and again before the request. The first hold wins. */
  judge?(state: State, link: Link, host: HostModel): Hold | undefined;
  /** Lifts the holds of others that rest on low yield alone. */
  spares?(state: State, link: Link, host: HostModel): boolean;
  /** How many levels of depth a URL that is not held is pushed back in the queue. The highest penalty counts. */
  penalty?(state: State, link: Link, host: HostModel): number;
  /** The URL has passed, and is being requested. */
  beforeFetch?(state: State, link: Link, host: HostModel): void;

  /** Changes the verdict on a fetched page. `page.verdict` has what the detectors before it said. */
  assess?(state: State, page: FetchedPage, host: HostModel): Partial<Verdict> | undefined;
  /** The same for a novel page that a recrawl found changed. No other hook sees such a page. */
  assessRevisit?(state: State, page: FetchedPage, host: HostModel): Partial<Verdict> | undefined;
  /** Learns from a fetched page. Its verdict is final; its text and tokens do not yet count as seen. */
  observe?(state: State, page: FetchedPage, host: HostModel): void;
  /** A page that was redundant itself has led to a novel one, as the later pages of a list do. */
  credit?(state: State, pageId: number, host: HostModel): void;

  /** Nothing of a host that has detections is queued or in flight: the last chance for samples and probes. */
  idle?(state: State, host: HostModel): void;
  /** The groups to release when the settings change. Needed only if its holds name their own. */
  heldGroups?(state: State, host: HostModel): string[];
  /** A factor for the gap between requests to the host. The highest counts. */
  slowdown?(state: State, host: HostModel): number;

  /** Judges a link into a subdomain from another host. The state and model are those of the whole domain. */
  judgeSubdomain?(state: State, url: UrlFeatures, referrer: string | null, domain: HostModel): Hold | undefined;
  /** Learns from a subdomain's first page, given a hash of its words. The state and model are the domain's. */
  observeSubdomain?(state: State, wording: number, domain: HostModel): void;
}
