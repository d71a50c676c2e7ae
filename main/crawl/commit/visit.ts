import type { Change } from '../../../shared/urls.ts';
import type { VisitRecord } from '../../model/batch.ts';
import type { PageLink } from '../../model/link.ts';
import { listsPages, type ClaimedUrl, type Role } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { candidateOf } from '../admission/admit.ts';
import { isWantedAsset, type Policy } from '../admission/policy.ts';
import type { FetchFailure, FetchResponse } from '../fetch/types.ts';
import type { ReadResult } from '../read-result.ts';
import { actionOf } from '../rules/action-links.ts';
import type { Assessment, Observation } from '../traps/model/boundary.ts';
import { discover } from './discover.ts';
import type { BatchDraft } from './draft.ts';

/** A server that answers every address with one stylesheet would otherwise import without end. */
const MAX_NESTED_STYLESHEETS = 4;
/** Modules that no bundler has joined import each other in long chains. */
const MAX_NESTED_SCRIPTS = 16;

export type VisitResult = Pick<VisitRecord, 'verdict'> & Partial<Pick<VisitRecord, 'content' | 'change' | 'retry'>>;

/** One answered request while it is decided: shows it to the detectors, and adds what it leads to to the batch. */
export class Visit {
  readonly policy: Policy;
  /** What the detectors said, once they have seen it. */
  assessment: Assessment | null = null;

  constructor(
    readonly draft: BatchDraft,
    readonly url: ClaimedUrl,
    private readonly result: FetchResponse | FetchFailure,
  ) {
    this.policy = draft.admission.policy;
  }

  /** Must come before its links are followed, since the detectors judge those by the page that holds them. */
  observe(
    seen: Partial<Pick<Observation, 'failure' | 'page' | 'redirect' | 'newLinks' | 'exactCopyOf' | 'isList'>> = {},
  ): void {
    const { url, result } = this;
    if (listsPages(url.role) || (url.role === 'asset' && !seen.page) || this.policy.onlyChecks(url)) return;
    const { key, depth, lineage, referrer } = candidateOf(url);
    this.assessment = this.draft.admission.detectors.observe({
      key,
      depth,
      lineage,
      referrer,
      status: result.status,
      revisit: url.version !== null,
      headers: result.kind === 'response' ? result.headers : [],
      failure: seen.failure ?? null,
      page: seen.page ?? null,
      redirect: seen.redirect ?? null,
      newLinks: seen.newLinks ?? new Set(),
      exactCopyOf: seen.exactCopyOf ?? null,
      isList: seen.isList ?? false,
    });
  }

  followLink({ key, href, text, action, posted }: Address & Partial<PageLink>, role: Role, nofollow: boolean): void {
    const from = this.url;
    const depth = listsPages(role) ? from.depth : from.depth + 1;
    // What a feed or a sitemap lists is judged by itself, however the list was reached.
    const lineage = role === 'listed' ? null : (this.assessment?.lineage ?? null);
    discover(this.draft, { key, href, text, action, posted, from, role, depth, redirects: 0, nofollow, lineage });
  }

  /** The target takes this URL's place: its depth, and its role as a root or a sitemap. */
  followRedirect({ key, href }: Address, redirects: number): void {
    const { url: from, policy } = this;
    if (from.role === 'root') {
      const covered = policy.scope.covers(key, policy.settings.scope);
      policy.scope.follow(from.key, key);
      if (!covered) this.draft.listener.scopeWidened();
    }
    // Asking for a page is no leave to follow its redirect to "log out" or "delete".
    const isOrdinary = from.role === 'listed' || (from.role === 'requested' && actionOf({ key, href }) !== undefined);
    const role = isOrdinary ? 'page' : from.role;
    const nesting = role === 'asset' ? this.nesting : 0;
    const lineage = this.assessment?.lineage ?? null;
    const rank = isWantedAsset(from) ? from.rank : undefined;
    discover(this.draft, {
      key,
      href,
      from,
      role,
      rank,
      depth: from.depth,
      redirects,
      nesting,
      nofollow: false,
      lineage,
    });
  }

  /** Follows what a page, stylesheet or script loads, at the page's own depth. Returns the links with those assets added. */
  followAssets(links: PageLink[], parsed: ReadResult | null): PageLink[] {
    const from = this.url;
    const nesting = parsed?.kind === 'page' ? 0 : this.nesting + 1;
    if (!parsed?.assets || nesting > (parsed.kind === 'script' ? MAX_NESTED_SCRIPTS : MAX_NESTED_STYLESHEETS))
      return links;
    // A server that sends a page in an image's place would do the same for that page's images, without end.
    if (parsed.kind === 'page' && from.role === 'asset') return links;
    const asset = {
      from,
      role: 'asset',
      depth: from.depth,
      ...(isWantedAsset(from) ? { rank: from.rank, redirects: nesting } : { redirects: 0 }),
      nofollow: false,
      lineage: null,
      nesting,
    } as const;
    for (const { key, href, posted } of parsed.assets) discover(this.draft, { key, href, posted, ...asset });
    const linked = new Set(links.map(({ key }) => key));
    return [...links, ...parsed.assets.filter(({ key }) => !linked.has(key))];
  }

  change(asBefore: boolean): Change {
    return this.url.version === null ? 'new' : asBefore ? 'unchanged' : 'changed';
  }

  /** An asset is queued one rank further back for each file that lies between it and its page. A wanted one keeps its rank, and counts them as hops. */
  private get nesting(): number {
    return isWantedAsset(this.url) ? this.url.hops : Math.max(0, this.url.rank - this.url.depth);
  }
}
