import { mix } from '../features/hash.ts';
import type { Token } from '../features/url.ts';
import { LANGUAGE_TAG } from '../features/values.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { HostModel } from '../model/host.ts';
import { MIN_BASE_PAGES, type ViewEvidence } from '../model/page-views.ts';
import { isNewRedirect, type FetchedPage } from '../model/page.ts';
import type { Content } from '../model/texts.ts';
import { evidenceId, valueEvidenceId, viewClusterId, type View } from '../model/view.ts';
import { SavedState } from '../state/tables.ts';

/** Redundant views that a novel one makes up for, which is more where it is mostly new. */
const CREDIT = { ordinary: 3, mostlyNew: 16, max: 32 };
/** This many fresh words make a view novel, however much it repeats. */
const ALWAYS_NOVEL_WORDS = 32;
/** Under a new heading, a view may repeat this many words for each fresh one, as a reply quotes its question. */
const MAX_QUOTED_FACTOR = 4;
/** Numbers up to this are judged one by one: `page=1` is an alias where `page=2` is not. */
const MAX_SMALL_NUMBER = 3;
/** A page with this many numbers may be a table of figures, which has no words to be novel with. */
const MIN_TABLE_NUMBERS = 6;
/** A page has a handful of views. More names than this below it are the files of a folder. */
const MAX_VIEW_NAMES = 24;
/** A view can be judged only once its page has been fetched, so it waits a little. */
const VIEW_PENALTY = 2;
const BLANK = { fetched: 0, redundant: 0, basePages: 0, copies: 0, holding: false, cluster: 0, passes: 0, sampled: 0 };

class State extends SavedState {
  /** Of a redundant view: the evidence that it added to. */
  readonly evidenceOfPage = this.tables.map('evidenceOfPage');
  /** Of some evidence and a page: the views of that page that it has counted. */
  readonly seenOnBase = this.tables.counter('seenOnBase');
  /** Of a scope: how many new names its views have added to the path. */
  readonly addedNames = this.tables.counter('addedNames');
}

/** The number that a view adds, if it adds just that: `page=2`, `/page-2`. */
const soleNumberOf = ({ added: [token, ...more] }: View): number =>
  token?.kind === 'number' && more.length === 0 ? Number(/^\D*(\d+)\D*$/.exec(token.value)?.[1]) : NaN;

/** That `page=1` repeats its page says nothing against the later ones, so it counts only for itself. */
function evidenceIdsOf(view: View, token: Token, repeatsBase: boolean): number[] {
  const number = soleNumberOf(view);
  if (number <= 1 && repeatsBase) return [valueEvidenceId(view, token)];
  return number <= MAX_SMALL_NUMBER
    ? [valueEvidenceId(view, token), evidenceId(view, token)]
    : [evidenceId(view, token)];
}

/** The id of the evidence that says to hold this view, if any does. */
function evidenceAgainst(view: View, { pageViews: { evidence }, tokens, settings }: HostModel): number | undefined {
  const isSpent = (id: number): boolean => {
    const { redundant = 0, basePages = 0 } = evidence.get(id) ?? {};
    // The pairs of one page's revisions are a trap by themselves, so twice the run will do for them.
    return basePages >= MIN_BASE_PAGES ? redundant >= settings.viewRun : view.pair && redundant >= 2 * settings.viewRun;
  };
  // With a name that is new to the host, it is more than a view.
  if (view.added.some((token) => token.inPath && token.kind === 'word' && tokens.isNew(token))) return undefined;
  const [first] = view.added;
  if (first && soleNumberOf(view) <= MAX_SMALL_NUMBER) {
    const own = valueEvidenceId(view, first);
    if ((evidence.get(own)?.redundant ?? 0) <= 0) return undefined;
    if (isSpent(own)) return own;
  }
  return view.added.map((token) => evidenceId(view, token)).find(isSpent);
}

function addCredit(host: HostModel, id: number, evidence: ViewEvidence, amount: number): void {
  const { pageViews, clusters } = host;
  evidence.redundant = Math.max(Math.min(evidence.redundant, host.settings.viewRun) - amount, -CREDIT.max);
  if (!evidence.holding) return;
  Object.assign(evidence, { holding: false, sampled: 0 });
  host.outbox.release(pageViews.group(id));
  const cluster = clusters.find(evidence.cluster);
  const holdsHere = (other: ViewEvidence): boolean => other.holding && clusters.find(other.cluster) === cluster;
  if (cluster?.holding.length === 0 && !pageViews.evidence.entries().some(([, other]) => holdsHere(other)))
    host.detections.amend(cluster.detection, { standing: 'released' });
}

/** A page with a heading and text of its own is novel like any other; a mere view must bring as much as it repeats. */
function isNovelView(view: View, { fresh, repeated }: Content, { settings: { payingWords } }: HostModel): boolean {
  // A thread's second page may repeat a long question above a short answer.
  const isSecondPage = !view.indirect && soleNumberOf(view) === 2;
  // A translation may leave long listings and tables as they are.
  const isTranslation = view.added.every(({ value }) => LANGUAGE_TAG.test(value));
  if ((isSecondPage || isTranslation) && fresh.body >= payingWords) return true;
  // One product in another size has the same words.
  if (fresh.figures && !view.pair && fresh.body < payingWords) return true;
  if (view.pair && fresh.all < Math.max(2 * repeated, ALWAYS_NOVEL_WORDS) && fresh.headings === 0) return false;
  if (fresh.headings > 0 && fresh.body >= payingWords && fresh.body * MAX_QUOTED_FACTOR >= repeated) return true;
  return fresh.all - fresh.headings >= Math.max(payingWords, Math.min(repeated, ALWAYS_NOVEL_WORDS));
}

/** Untranslated files repeat from one language's folder to the next, but say little of what the folder's page says. */
function isFileOfFolder({ addedNames }: State, { content }: FetchedPage, view: View, host: HostModel): boolean {
  const [name, ...more] = view.added;
  if (!name?.inPath || name.kind !== 'word' || more.length > 0) return false;
  if (host.tokens.isNew(name)) addedNames.increment(view.scope);
  const repeatsLittle = !content || MAX_QUOTED_FACTOR * content.repeated < content.words;
  return repeatsLittle && addedNames.get(view.scope) > MAX_VIEW_NAMES;
}

/** A redundant dead end may still be a real page, which says nothing against its kind. */
function mayBeRealPage({ content, newLinks }: FetchedPage, view: View, isSure: boolean, host: HostModel): boolean {
  if (!content || newLinks.length > 0) return false;
  if (!content.copyOf) return !isSure && content.fingerprints.numbers >= MIN_TABLE_NUMBERS;
  // One notice at many new numbers, as for posts that only members may read.
  const isNotice = content.copyOf !== view.base && content.source !== view.base;
  return isNotice && view.added.some((token) => token.kind !== 'word' && host.tokens.isNew(token));
}

/** Counts the view for or against each token that it adds. `isSure`: it is a view, and not just shaped like one. */
function record(state: State, page: FetchedPage, view: View, host: HostModel, isNovel: boolean, isSure: boolean): void {
  const { url, content } = page;
  const records = host.pageViews.evidence;
  const repeatsBase =
    content?.copyOf === view.base || (isSure && content?.fresh.all === 0 && content.source === view.base);
  const isMostlyNew = !content || content.fresh.all > 2 * content.repeated;
  const credit = isMostlyNew && !view.pair ? CREDIT.mostlyNew : CREDIT.ordinary;
  for (const token of view.added) {
    if (token.kind === 'word' && !token.inPath && content?.repeated) host.pageViews.addViewWord(url, token);
    // An added number that repeats nothing is more likely a post of a board, perhaps one for members only.
    if (token.kind === 'word' ? isNovel && host.tokens.isNew(token) : !isNovel && !isSure) continue;
    const label = token.inPath ? `/${token.shape}` : `${token.slot}=${token.shape}`;
    for (const id of evidenceIdsOf(view, token, repeatsBase)) {
      const evidence = records.edit(id, records.get(id) ?? { ...BLANK, label });
      const isNewBase = state.seenOnBase.increment(mix(id, view.base)) === 1;
      if (isNewBase) evidence.basePages++;
      if (repeatsBase) evidence.copies++;
      // The first of its kind is novel only for its template.
      if (evidence.fetched++ > 0 && isNovel) addCredit(host, id, evidence, credit);
      if (!isNovel && (isSure || isNewBase)) evidence.redundant++;
      if (!isNovel) state.evidenceOfPage.set(url.id, id);
    }
  }
}

/** Holds views of a page that keep bringing nothing: its history, comparisons of revisions, edit and print forms. */
export const views: TrapDetector<State> = {
  name: 'views',
  setting: 'views',
  initial: (tables) => new State(tables),
  assess(state, page, host) {
    const { url, parent, view, content } = page;
    const { clusters, tokens } = host;
    if (!view || !parent || isNewRedirect(page) || isFileOfFolder(state, page, view, host)) return undefined;
    const isNovel = page.verdict.isNovel && (!content || isNovelView(view, content, host));
    const isSurePair = view.pair && !(content?.copyOf && view.added.some((token) => tokens.isNew(token)));
    const isSure = isSurePair || (content?.repeated ?? 0) >= host.settings.payingWords;
    if (!isNovel && mayBeRealPage(page, view, isSure, host)) return undefined;
    record(state, page, view, host, isNovel, isSure);
    if (isNovel || !(view.pair || (view.indirect && isSure) || host.pageViews.isFamiliar(view))) return undefined;
    // A cycle is a trap of its own, not one more view.
    if (!url.repeats && !parent.leadsIntoCycle)
      clusters.addPattern(url.patternId, clusters.edit(viewClusterId(view), parent.url.key));
    return { isNovel: false };
  },
  judge(_, { url, parent, view }, host) {
    const { pageViews, detections } = host;
    const id = view ? evidenceAgainst(view, host) : undefined;
    const known = id === undefined ? undefined : pageViews.evidence.get(id);
    if (!view || id === undefined || !known) return undefined;
    const cluster = host.clusters.edit(viewClusterId(view), parent?.url.key);
    const quota = Object.assign(pageViews.evidence.edit(id, known), { holding: true, cluster: cluster.id });
    const evidence = { added: known.label, barren: known.redundant };
    const own = detections.open(cluster.detection, 'views', cluster.entry);
    const detection = detections.forView(own, url);
    if (!detection.reported || detection.kind === 'barren')
      Object.assign(detection, { kind: 'views', fetched: cluster.fetched, evidence });
    detections.reportHeld(detection, url.key);
    return { reason: 'barren-view', evidence, detection: detection.id, group: pageViews.group(id), quota };
  },
  penalty: (_, { url }, { pageViews }) => (pageViews.hasViewWord(url) ? VIEW_PENALTY : 0),
  credit(state, pageId, host) {
    const id = state.evidenceOfPage.get(pageId);
    const known = host.pageViews.evidence.get(id);
    if (known) addCredit(host, id, host.pageViews.evidence.edit(id, known), CREDIT.ordinary);
  },
  heldGroups: (_, { pageViews }) =>
    pageViews.evidence.entries().flatMap(([id, { holding }]) => (holding ? pageViews.group(id) : [])),
};
