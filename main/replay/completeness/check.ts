// The completeness check: reads every saved page again, and follows what it loads as a browser would.
import { LRUCache } from 'lru-cache';
import type { MissingFile as Finding } from '../../../shared/completeness.ts';
import type { UrlRow } from '../../../shared/urls.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import type { MissingFile } from '../../crawl/assets/missing-files.ts';
import type { LoadingPage } from '../../page/script/imports.ts';
import { Lookup } from '../lookup.ts';
import { causeOfMissing } from '../missing-cause.ts';
import { kindOf, savedCaptures, type SavedSource } from '../saved-files.ts';
import type { ReplayCapture } from '../storage.ts';
import { needsOfFile, needsOfPage, type Need } from './needs.ts';

const MAX_CACHED_ADDRESSES = 100_000;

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

export class CompletenessCheck {
  checkedPages = 0;
  incompletePages = 0;
  /** By the key of what is missing, at the end of any redirects. No page counts for a guess that proved wrong. */
  private readonly byKey = new Map<string, Finding>();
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

  get findings(): Finding[] {
    return [...this.byKey.values()].filter(({ pages }) => pages > 0);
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
    const waiting = new Map<string, Need>([...loaded, ...needs].map((file) => [file.key, file]));
    const lacks = new Set<Finding>();
    for (const file of waiting.values()) {
      const outcome = await this.outcomeOf(file, capture.url, loadingPage);
      if ('needs' in outcome) {
        for (const need of outcome.needs) if (!waiting.has(need.key)) waiting.set(need.key, need);
      } else if (!file.isGuess || outcome.finding.reason !== 'not-found') lacks.add(outcome.finding);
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
      const finding = this.byKey.get(key) ?? {
        url,
        page,
        isPage,
        pages: 0,
        ...(await causeOfMissing(this.source, found, isPage)),
      };
      this.byKey.set(key, finding);
      outcome = { finding };
    }
    this.outcomes.set(file.key, outcome);
    return outcome;
  }
}
