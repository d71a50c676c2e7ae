import { hashText, mix } from '../features/hash.ts';
import { isStep, scriptOf } from '../features/tokens.ts';
import { isParameter, type Token, type UrlFeatures } from '../features/url.ts';
import { ModelPart, type SampleQuota } from './base.ts';
import type { ParentPage } from './lineage.ts';
import { evidenceId, hasTwoNumbers, MAX_ADDED_TOKENS, scopeOf, viewFromParent, type View } from './view.ts';

const MAX_RECORDS = 4000;
/** Fewer pages than this may share a template that only looks like their own text. */
export const MIN_BASE_PAGES = 3;

/** What adding one word to a page's address, or any number under one name, has brought. */
export interface ViewEvidence extends SampleQuota {
  /** As the operator sees it: `do=edit`. */
  label: string;
  fetched: number;
  /** Redundant views, less the credit for novel ones; and how many different pages they were views of. */
  redundant: number;
  basePages: number;
  /** Views that were plain copies. Such a token may matter on a few pages only, as a language does. */
  copies: number;
  holding: boolean;
  /** The cluster whose detection reports it, once it holds URLs. */
  cluster: number;
}

const slotId = (url: UrlFeatures, { slot }: Token): number => mix(scriptOf(url), hashText(slot));

/** Tells which URLs are views of other pages. The `views` detector gathers the evidence. */
export class PageViews extends ModelPart {
  readonly evidence = this.tables.records<ViewEvidence>('evidence', MAX_RECORDS);
  /** The novel page at a script with one parameter, such as `doku.php?id=start`. */
  private readonly plainPages = this.tables.map('plainPages');
  /** The names under which a word has made a view on a script, as `do` has in `do=edit`. */
  private readonly slots = this.tables.set('slots');

  find(url: UrlFeatures, parent: ParentPage | null): View | null {
    if (!parent || url.dated || (!parent.indirect && isStep(parent.url, url))) return null;
    const view = viewFromParent(url, parent);
    const mayBeView = url.parameters.length > 1 && (view || this.hasViewWord(url) || this.hasViewWord(parent.url));
    const byAddress = mayBeView ? this.findByAddress(url, parent) : null;
    // `?board=qna&post=7&do=print` is a view of the post that links to it, not of the board.
    const isNearer = view?.base === parent.url.id && byAddress?.base !== parent.url.id && !this.hasViewWord(parent.url);
    return isNearer ? view : (byAddress ?? view);
  }

  hasViewWord(url: UrlFeatures): boolean {
    if (url.parameters.length < 2 || this.evidence.size === 0) return false;
    return url.tokens.some(
      (token) => isParameter(token) && token.kind === 'word' && this.slots.has(slotId(url, token)),
    );
  }

  /** Whether such views have been redundant on enough pages to be a feature of the site. */
  isFamiliar(view: View | null): boolean {
    const records = view?.added.map((token) => this.evidence.get(evidenceId(view, token))) ?? [];
    return records.some((evidence) => evidence && evidence.basePages >= MIN_BASE_PAGES && evidence.redundant > 0);
  }

  group(id: number): string {
    return this.host.group('view', id);
  }

  addViewWord(url: UrlFeatures, token: Token): void {
    this.slots.add(slotId(url, token));
  }

  addNovelPage(url: UrlFeatures): void {
    const [only, other] = url.tokens.filter(isParameter);
    if (only && !other) this.plainPages.set(mix(scriptOf(url), only.hash), url.id);
  }

  /** A list of recent changes links to the views of other pages, so the parent does not tell whose they are. */
  private findByAddress(url: UrlFeatures, parent: ParentPage): View | null {
    const script = scriptOf(url);
    const parameters = url.tokens.filter(isParameter);
    const naming = parameters.find((token) => this.plainPages.has(mix(script, token.hash)));
    const added = parameters.filter((token) => token !== naming);
    if (!naming || added.length > MAX_ADDED_TOKENS) return null;
    const base = this.plainPages.get(mix(script, naming.hash));
    const basePattern = slotId(url, naming);
    const indirect = base !== parent.url.id;
    const pair = indirect && hasTwoNumbers(added);
    return { base, basePattern, added, pair, indirect, scope: scopeOf(basePattern, added) };
  }
}
