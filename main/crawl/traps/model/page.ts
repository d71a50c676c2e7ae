import type { TrapKind } from '../../../../shared/codes/traps.ts';
import type { PageLink } from '../../../model/link.ts';
import { featuresOf, INDEX_SLOT, type Token, type UrlFeatures } from '../features/url.ts';
import type { Assessment, Observation } from './boundary.ts';
import type { Cluster } from './clusters.ts';
import type { HostModel } from './host.ts';
import type { ParentPage } from './lineage.ts';
import type { Link } from './link.ts';
import type { Content } from './texts.ts';
import { isSubjectByChance } from './view.ts';

/** Bounds the work on a page with thousands of new links. Each is still judged. */
const MAX_NEW_LINKS = 200;

/** What the detectors make of a fetched page. One that is not novel is called redundant. */
export interface Verdict extends Pick<Assessment, 'isNovel' | 'exclude'> {
  /** No earlier page had quite its text, if only a number differs. */
  isDistinct: boolean;
  /** Set if it is redundant and goes round in a cycle. */
  cycle: TrapKind | null;
  /** Also true of a page that repeats a folder above it but looks novel, perhaps only for a random quotation. */
  leadsIntoCycle: boolean;
}

/** A request that has ended, whether with a page, a file, a redirect or an error. */
export interface FetchedPage extends Link {
  observation: Observation;
  /** Null without text. */
  content: Content | null;
  links: PageLink[];
  /** Its links within the origin, or its redirect's target, that the crawl had not met before. */
  newLinks: UrlFeatures[];
  verdict: Readonly<Verdict>;
  /** The cluster whose budget it spent. Set before `observe`. */
  chargedTo?: Cluster;
}

export type TextPage = FetchedPage & { content: Content };
export const hasText = (page: FetchedPage): page is TextPage => page.content !== null;

export function newLinksOf({ newLinks }: Observation, { origin }: UrlFeatures): UrlFeatures[] {
  const inside = [...newLinks].filter((key) => key.startsWith(`${origin}/`));
  return inside.slice(0, MAX_NEW_LINKS).map(featuresOf);
}

/** Extends `link` itself, since copying it would cost more than most detectors do. */
export function toPage(host: HostModel, link: Link, observation: Observation, newLinks: UrlFeatures[]): FetchedPage {
  const { page } = observation;
  const content = page && host.texts.compare(link, page.fingerprints, newLinks.length > 0);
  const verdict = { isNovel: false, exclude: null, isDistinct: false, cycle: null, leadsIntoCycle: false };
  return Object.assign(link, { observation, content, links: page?.links ?? [], newLinks, verdict });
}

/** A redirect to a URL that the crawl had not met. Its target is judged in its stead. */
export const isNewRedirect = ({ observation, newLinks }: FetchedPage): boolean =>
  observation.redirect !== null && newLinks.length > 0;

/** The rarest value of an address is the one that names the page. */
function rarestValue({ tokens }: HostModel, url: UrlFeatures): number {
  const rarer = (best: Token | undefined, token: Token): Token | undefined =>
    token.slot === INDEX_SLOT || (best && tokens.timesSeen(best) <= tokens.timesSeen(token)) ? best : token;
  return url.tokens.reduceRight(rarer, undefined)?.valueHash ?? 0;
}

/** What the page hands on to its links. A view hands on the page that it is a view of; any other page, itself. */
export function asParent(host: HostModel, page: FetchedPage): ParentPage {
  const { url, parent, view, content, verdict, step } = page;
  const isRoot = page.observation.depth === 0;
  const isNovel = verdict.isNovel || isRoot;
  const isKnownWord = (token: Token): boolean => token.kind === 'word' && !(token.inPath && host.tokens.isNew(token));
  const isView = view && parent && (!verdict.isNovel || view.pair || view.added.every(isKnownWord));
  const subject = isView ? parent.subject : rarestValue(host, url);
  const redirects = isNewRedirect(page);
  return {
    url,
    isNovel: redirects ? page.fromNovelPage : isNovel,
    isDistinct: redirects ? (parent?.isDistinct ?? false) : verdict.isDistinct,
    leadsIntoCycle: verdict.leadsIntoCycle,
    step,
    dated: url.dated || (step && (content?.fingerprints.dated ?? false)),
    indirect: isView ? view.indirect && view.base !== url.id : false,
    cluster: isNovel ? 0 : ((page.chargedTo ?? page.cluster)?.id ?? 0),
    subject: isSubjectByChance(url, subject, page.newLinks) ? 0 : subject,
    base: isView ? view.base : url.id,
    basePattern: isView ? view.basePattern : url.patternId,
    unmaskedWords: content && !content.masked && !isRoot ? content.fresh.all : 0,
  };
}
