import { isDeepStrictEqual } from 'node:util';
import type { Change } from '../../../shared/urls.ts';
import { FRONT_RANK, type Content, type VisitRecord } from '../../model/batch.ts';
import type { PageLink } from '../../model/link.ts';
import type { ClaimedUrl, Role, Verdict } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { isAttachment } from '../assets/attachments.ts';
import { isSuccess, isTransient } from '../engine/requests.ts';
import { retryWaitMs } from '../engine/retries.ts';
import type { Run } from '../engine/run.ts';
import type { FetchFailure, FetchResponse } from '../fetch/types.ts';
import { validatorsIn } from '../fetch/validators.ts';
import type { ReadPage, ReadResult } from '../read-result.ts';
import type { Assessment, Observation } from '../traps/model/boundary.ts';
import { candidateOf } from './candidates.ts';
import { copyVerdict, judgePage, kinshipOf } from './copies.ts';
import type { Draft } from './draft.ts';
import { takeIn } from './intake.ts';
import { isRedirect, pageOf, redirectTarget, type Outcome } from './outcome.ts';
import { fetchRecord, fileVerdict, noContent, redirectVerdict, statusVerdict, withReadingNoted } from './verdicts.ts';

const MOST_COOKIE_ROUNDS = 2;
/** A server that answers every address with one stylesheet would otherwise import without end. */
const MOST_NESTED_STYLESHEETS = 4;

const CHECKED: Verdict = { state: 'fetched', reason: 'checked' };

type Conclusion = Pick<VisitRecord, 'verdict'> & Partial<Pick<VisitRecord, 'content' | 'change' | 'retry'>>;

/** Decides what one ended request means, and adds that to a draft. */
export class Concluder {
  private assessment: Assessment | null = null;
  private readonly url: ClaimedUrl;

  constructor(
    private readonly run: Run,
    private readonly draft: Draft,
    private readonly outcome: Outcome,
    private readonly recrawling: boolean,
  ) {
    this.url = outcome.url;
  }

  conclude(): void {
    const { run, url, draft } = this;
    const { result, reading } = this.outcome;
    if (result.kind === 'aborted' || pageOf(this.outcome)?.rendering?.kind === 'aborted') {
      run.budget.refund(hostnameOf(url.key));
      draft.updates.push({ id: url.id, verdict: { state: 'queued' } });
      return;
    }
    const { verdict, content = null, change = null, retry } = this.decide(result, reading);
    if (retry) run.budget.refund(hostnameOf(url.key));
    // An unchanged page keeps the status that it came with.
    const status = verdict === url.earlier ? null : result.status;
    const fetch = result.kind === 'response' ? fetchRecord(result, reading) : null;
    draft.visits.push({
      id: url.id,
      verdict,
      status,
      fetch,
      content,
      change: this.recrawling ? change : null,
      isNovel: this.assessment?.isNovel ?? null,
      retry,
    });
    run.meters.decided(url.href, verdict, result.status);
  }

  private decide(result: FetchResponse | FetchFailure, reading: ReadResult | null): Conclusion {
    const { earlier } = this.url;
    if (result.kind === 'failure' || isTransient(result)) return this.failure(result);
    if (result.status === 304 && earlier) return { verdict: earlier, change: 'unchanged' };
    if (isRedirect(result)) return this.redirect(result);
    if (isSuccess(result)) return reading?.kind === 'page' ? this.page(reading) : this.file(result, reading);
    return this.refusal(result);
  }

  private failure(result: FetchResponse | FetchFailure): Conclusion {
    const { url, run } = this;
    const verdict: Verdict =
      result.kind === 'failure'
        ? { state: 'failed', reason: result.reason, evidence: result.evidence }
        : statusVerdict(result.status);
    if (isTransient(result) && url.attempts < run.settings.retries) {
      const attempts = url.attempts + 1;
      return {
        verdict: { ...verdict, state: 'queued' },
        retry: { attempts, rank: url.rank, notBefore: Math.ceil(run.clock.now() + retryWaitMs(attempts)) },
      };
    }
    if (verdict.reason === 'private-address') return { verdict: { ...verdict, state: 'skipped' } };
    // A bad day is no reason to lose a page that we have.
    if (url.earlier) return { verdict: url.earlier };
    this.observe({ failure: verdict.reason ?? null });
    return { verdict };
  }

  private refusal({ status }: FetchResponse): Conclusion {
    const verdict = statusVerdict(status);
    const hadContent = this.url.version !== null;
    if (!hadContent) this.observe({});
    const content: Content | null = !hadContent
      ? null
      : { ...noContent, entry: verdict.reason === 'http-error' ? null : 'gone' };
    return { verdict, content, change: this.url.earlier ? 'gone' : null };
  }

  private redirect(response: FetchResponse): Conclusion {
    const { url } = this;
    const target = redirectTarget(url, response);
    const toItself = target?.key === url.key;
    // A site that sets a cookie, or only tidies the address, may answer differently the second time.
    if (toItself && url.attempts < MOST_COOKIE_ROUNDS && (response.setCookie || target.href !== url.href)) {
      this.draft.updates.push({ id: url.id, href: target.href });
      return { verdict: { state: 'queued' }, retry: { attempts: url.attempts + 1, notBefore: 0, rank: FRONT_RANK } };
    }
    const verdict = redirectVerdict(response, target);
    const asBefore = url.earlier?.state === 'redirected' && url.earlier.evidence?.to === target?.href;
    if (!asBefore) this.observe({ redirect: target?.key ?? null, newLinks: this.newAmong(target ? [target] : []) });
    if (target && !toItself) this.forward(target, url.hops + 1);
    const links = target && !toItself ? [{ key: target.key, text: '', nofollow: false, chrome: false }] : [];
    // A loop or a bad address has failed before, and so has no earlier verdict to compare with.
    const locationIn = (headers: [string, string][] = []): string =>
      String(headers.find(([name]) => name === 'location'));
    const failsAsBefore = !url.earlier && locationIn(url.version?.headers) === locationIn(response.headers);
    const content = { ...noContent, target: target?.key ?? null, links };
    return { verdict, content, change: this.changeIf(asBefore || failsAsBefore) };
  }

  private file(response: FetchResponse, reading: ReadResult | null): Conclusion {
    const { url } = this;
    const checksum = reading?.checksum ?? response.file?.body.checksum ?? null;
    const asBefore =
      checksum === null
        ? url.version !== null && isDeepStrictEqual(validatorsIn(response.headers), validatorsIn(url.version.headers))
        : checksum === url.version?.checksum;
    const listing = reading?.kind === 'sitemap';
    if (!asBefore && !listing) this.observe({});
    const links = listing ? reading.links : [];
    for (const link of links) this.follow(link, link.sitemap ? 'sitemap' : 'listed', false);
    return {
      verdict: checksum === null && this.isOnlyChecked() ? CHECKED : fileVerdict(response, reading),
      content: { ...noContent, checksum, links: this.withAssets(links, reading) },
      change: this.changeIf(asBefore),
    };
  }

  private page(page: ReadPage): Conclusion {
    const { url, draft } = this;
    const { title, checksum, fingerprints, directives, refresh, document } = page;
    if (page.rendering?.kind === 'failed' && page.needsScript) return this.unrendered(page, page.rendering);
    const kinship = kinshipOf(url, page, draft.relatives);
    const asBefore = url.earlier !== null && fingerprints.gist === url.version?.gist;
    if (!asBefore) this.observe({ page, newLinks: this.newAmong(page.links), exactCopyOf: kinship.twin?.key ?? null });
    const exclude = asBefore ? this.earlierExclusion() : (this.assessment?.exclude ?? null);
    const { verdict, copyOf } = judgePage(page, kinship, this.run.policy.exempts(url) ? null : exclude);
    const indexed = verdict.state === 'indexed';
    for (const { id } of indexed ? kinship.dependants : [])
      draft.updates.push({ id, verdict: copyVerdict('canonical-copy', url), copyOf: url.key });

    const links = directives.nofollow ? page.links.map((link) => ({ ...link, nofollow: true })) : page.links;
    const target = refresh && refresh.key !== url.key ? refresh : null;
    if (target && url.role === 'root' && !directives.nofollow && url.hops === 0) this.forward(target, 1);
    for (const link of links) this.follow(link, this.roleOf(link), link.nofollow);
    const canonical = page.canonical && page.canonical.key !== url.key ? page.canonical.key : null;
    const { gist, similarity } = fingerprints;
    const entry = { document, noarchive: directives.noarchive };
    if (verdict.reason === 'near-copy' && copyOf !== null) {
      const otherwise = { verdict: withReadingNoted({ state: 'indexed' }, page), entry };
      draft.nearCopies.push({
        id: url.id,
        of: copyOf,
        similarity,
        revisit: url.version !== null && !asBefore,
        otherwise,
      });
    }
    return {
      verdict: withReadingNoted(verdict, page),
      content: {
        title,
        checksum,
        gist,
        similarity,
        canonical,
        copyOf,
        target: target?.key ?? null,
        links: this.withAssets(links, page),
        entry: indexed ? entry : null,
      },
      change: this.changeIf(asBefore && verdict.state === url.earlier?.state),
    };
  }

  /** A page that is nothing without its scripts, and whose scripts hung or crashed. It is not tried again by itself. */
  private unrendered(page: ReadPage, { reason, evidence }: Pick<Verdict, 'reason' | 'evidence'>): Conclusion {
    if (this.url.earlier?.evidence?.rendered) return { verdict: this.url.earlier };
    const links = page.links.map((link) => ({ ...link, nofollow: link.nofollow || page.directives.nofollow }));
    for (const link of links) this.follow(link, this.roleOf(link), link.nofollow);
    return {
      verdict: { state: 'failed', reason, evidence },
      content: { ...noContent, checksum: page.checksum, links },
    };
  }

  private roleOf(link: Address): Role {
    return this.run.settings.assets !== 'off' && isAttachment(link) ? 'asset' : 'page';
  }

  /** An asset that is saved and yet has no body here forbids archiving, or is a broadcast. */
  private isOnlyChecked(): boolean {
    const { url, run } = this;
    return url.role === 'asset' ? run.settings.assets !== 'save' : run.policy.onlyChecks(url);
  }

  /** Takes in what a page or stylesheet loads. That belongs to the page, so it lies no deeper. */
  private withAssets(links: PageLink[], reading: ReadResult | null): PageLink[] {
    const { url } = this;
    const nesting = reading?.kind === 'stylesheet' ? Math.max(0, url.rank - url.depth) + 1 : 0;
    if (!reading?.assets || nesting > MOST_NESTED_STYLESHEETS) return links;
    // A server that sends a page in an image's place would do the same for that page's images, without end.
    if (reading.kind === 'page' && url.role === 'asset') return links;
    const lead = {
      from: url,
      role: 'asset',
      depth: url.depth,
      hops: 0,
      nofollow: false,
      lineage: null,
      nesting,
    } as const;
    for (const { key, href } of reading.assets) takeIn(this.run, this.draft, { key, href, ...lead });
    const linked = new Set(links.map(({ key }) => key));
    return [...links, ...reading.assets.filter(({ key }) => !linked.has(key))];
  }

  /** The detectors do not see an unchanged page again, so what they said of it stands. */
  private earlierExclusion(): Assessment['exclude'] {
    const { reason, evidence } = this.url.earlier ?? {};
    if (reason === 'soft-404') return { reason };
    return reason === 'near-copy' ? { reason, of: String(evidence?.of) } : null;
  }

  private changeIf(asBefore: boolean): Change {
    return this.url.version === null ? 'new' : asBefore ? 'unchanged' : 'changed';
  }

  private newAmong(addresses: Address[]): Set<string> {
    return new Set(addresses.map(({ key }) => key).filter((key) => this.draft.isNew(key)));
  }

  private observe(
    seen: Partial<Pick<Observation, 'failure' | 'page' | 'redirect' | 'newLinks' | 'exactCopyOf'>>,
  ): void {
    const { url, outcome } = this;
    if (url.role === 'sitemap' || (url.role === 'asset' && !seen.page) || this.run.policy.onlyChecks(url)) return;
    const status = outcome.result.kind === 'aborted' ? null : outcome.result.status;
    const { key, depth, lineage, referrer } = candidateOf(url);
    this.assessment = this.run.detectors.observe({
      key,
      depth,
      lineage,
      referrer,
      status,
      revisit: url.version !== null,
      headers: outcome.result.kind === 'response' ? outcome.result.headers : [],
      failure: seen.failure ?? null,
      page: seen.page ?? null,
      redirect: seen.redirect ?? null,
      newLinks: seen.newLinks ?? new Set(),
      exactCopyOf: seen.exactCopyOf ?? null,
    });
  }

  private follow({ key, href }: Address, role: Role, nofollow: boolean): void {
    const { url } = this;
    const depth = role === 'sitemap' ? url.depth : url.depth + 1;
    takeIn(this.run, this.draft, {
      key,
      href,
      from: url,
      role,
      depth,
      hops: 0,
      nofollow,
      lineage: this.assessment?.lineage ?? null,
    });
  }

  /** The target takes this URL's place: its depth, and its standing as a root or a sitemap. */
  private forward(target: Address, hops: number): void {
    const { url, run } = this;
    if (url.role === 'root') {
      const covered = run.policy.scope.covers(target.key, run.settings.scope);
      run.policy.scope.follow(url.key, target.key);
      if (!covered) run.listeners.onScopeWidened();
    }
    const role = url.role === 'listed' ? 'page' : url.role;
    takeIn(run, this.draft, {
      ...target,
      from: url,
      role,
      depth: url.depth,
      hops,
      nesting: role === 'asset' ? Math.max(0, url.rank - url.depth) : 0,
      nofollow: false,
      lineage: this.assessment?.lineage ?? null,
    });
  }
}
