// The completeness check: reads every saved page again, and follows what it loads as a browser would.
import { LRUCache } from 'lru-cache';
import type { MissingFile as Finding } from '../../../shared/completeness.ts';
import type { UrlRow } from '../../../shared/urls.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import { objectionTo, type MissingFile } from '../../crawl/assets/missing-files.ts';
import type { LoadingPage } from '../../page/script/imports.ts';
import { Lookup, type Missing } from '../lookup.ts';
import { kindOf, savedCaptures, type SavedSource } from '../saved-files.ts';
import type { ReplayCapture } from '../storage.ts';
import { needsOfFile, needsOfPage } from './needs.ts';

const MAX_CACHED_ADDRESSES = 100_000;
/** Asking again would bring the same answer. */
const FINAL_REASONS =
  /^(?:not-found|gone|soft-404|robots-disallowed|robots-forbidden|private-address|action-link|log-out-link|bad-redirect|redirect-loop|too-many-redirects|login-required)$/;

export interface CheckSource extends SavedSource {
  views: SavedSource['views'] & {
    url(key: string): Promise<UrlRow | null>;
    /** What the crawl noted as assets of the page with this key. */
    assetsOf(key: string): Promise<{ key: string; href: string }[]>;
  };
  policy: Policy;
}

/** An address leads to something that is missing, or to a stored file that may need others. */
type Outcome = { finding: Finding } | { needs: MissingFile[] };
type Cause = Pick<Finding, 'reason' | 'evidence' | 'fetchable'>;

export class CompletenessCheck {
  checkedPages = 0;
  incompletePages = 0;
  /** By the key of what is missing, at the end of any redirects. */
  readonly findings = new Map<string, Finding>();
  private readonly outcomes = new LRUCache<string, Outcome>({
    maxSize: MAX_CACHED_ADDRESSES,
    sizeCalculation: (outcome) => 1 + ('needs' in outcome ? outcome.needs.length : 0),
  });
  private readonly lookup: Lookup;
  private readonly captures: AsyncGenerator<ReplayCapture>;

  constructor(private readonly source: CheckSource) {
    this.lookup = new Lookup(source);
    this.captures = savedCaptures(source, this.lookup);
  }

  /** Looks at one more capture. False once there is none. */
  async step(): Promise<boolean> {
    const { views } = this.source;
    const next = await this.captures.next();
    if (next.done) return false;
    const capture = next.value;
    const kind = await kindOf(views, capture);
    if (kind !== 'html' && kind !== 'xhtml') return true;
    const { needs, loadingPage } = await needsOfPage(views, capture, kind === 'xhtml');
    // The data that its scripts loaded in the browser stand nowhere in its HTML.
    const loaded = (await views.assetsOf(capture.key)).map((address) => ({ ...address, isPage: false }));
    const waiting = new Map([...loaded, ...needs].map((file) => [file.key, file]));
    const lacks = new Set<Finding>();
    for (const file of waiting.values()) {
      const outcome = await this.outcomeOf(file, capture.url, loadingPage);
      if ('finding' in outcome) lacks.add(outcome.finding);
      else for (const need of outcome.needs) if (!waiting.has(need.key)) waiting.set(need.key, need);
    }
    for (const finding of lacks) finding.pages++;
    this.checkedPages++;
    if (lacks.size > 0) this.incompletePages++;
    return true;
  }

  private async outcomeOf(file: MissingFile, page: string, loadingPage: LoadingPage): Promise<Outcome> {
    let outcome = this.outcomes.get(file.key);
    if (outcome) return outcome;
    const found = await this.lookup.find(file);
    if (found.kind === 'capture') outcome = { needs: await needsOfFile(this.source.views, found.capture, loadingPage) };
    else {
      const { key, href: url } = found.address;
      const { isPage } = file;
      const finding = this.findings.get(key) ?? { url, page, isPage, pages: 0, ...(await this.causeOf(found, isPage)) };
      this.findings.set(key, finding);
      outcome = { finding };
    }
    this.outcomes.set(file.key, outcome);
    return outcome;
  }

  private async causeOf({ address, why }: Missing, isPage: boolean): Promise<Cause> {
    const { views, policy } = this.source;
    if (why === 'noarchive') return { reason: why, evidence: null, fetchable: false };
    if (why === 'blocked')
      return { reason: 'blacklisted', evidence: { rule: policy.blockedBy(address) ?? '' }, fetchable: false };
    const objection = objectionTo(policy, { ...address, isPage });
    if (objection?.reason) return { reason: objection.reason, evidence: objection.evidence ?? null, fetchable: false };
    const row = await views.url(address.key);
    if (!row) return { reason: 'never-requested', evidence: null, fetchable: true };
    const { state, reason, evidence } = row;
    if (state === 'queued' || state === 'fetching') return { reason: 'waiting', evidence: null, fetchable: true };
    if (reason === null || reason === 'checked' || reason === 'not-text')
      return { reason: 'not-kept', evidence: null, fetchable: state === 'fetched' };
    const isTooLarge = reason === 'too-large' && evidence?.maxBytes === policy.settings.maxFileBytes;
    return { reason, evidence, fetchable: state !== 'redirected' && !isTooLarge && !FINAL_REASONS.test(reason) };
  }
}
