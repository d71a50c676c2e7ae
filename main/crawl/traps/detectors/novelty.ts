import { contentTypeOf } from '../../../page/sniff.ts';
import { validatorsIn } from '../../fetch/validators.ts';
import { hashText, mix } from '../features/hash.ts';
import { choicesOf, countParameterNames, MIN_FILTER_CHOICES } from '../features/links.ts';
import { hasToken, tokensBeyond } from '../features/tokens.ts';
import { isParameter, type Token } from '../features/url.ts';
import { countIds } from '../features/values.ts';
import type { TrapDetector } from '../model/detector.ts';
import type { HostModel } from '../model/host.ts';
import { hasText, type FetchedPage, type TextPage } from '../model/page.ts';
import { slotId } from '../model/sessions.ts';
import { SavedState } from '../state/tables.ts';

/** Links that vary this many parameters offer further filters. */
const MIN_FILTER_NAMES = 2;
/** A kind of page is rare if at most one in this many of its parents leads to one, as few days lead to an event. */
const MIN_PARENTS_PER_FIND = 3;
/** Ends a trap that has such a find on every tenth page. */
const MAX_RARE_FINDS = 24;

class State extends SavedState {
  /** Of a file's name, size, date and ETag: how often it has been fetched. */
  readonly files = this.tables.counter('files');
  /** Of a heading: the pages with a token in their address that had it. */
  readonly headings = this.tables.counter('headings');
}

function hasNovelText(page: TextPage, { settings: { payingWords, barrenRun } }: HostModel): boolean {
  const { tokens } = page.url;
  const { fresh } = page.content;
  if (fresh.all < payingWords) return false;
  const belowHeadings = fresh.all - fresh.headings;
  // A filtered list may put its filters into words, so it needs more for each part of its address.
  if (!page.recombined || belowHeadings >= payingWords * (1 + tokens.length)) return true;
  const choices = choicesOf(page);
  if (countParameterNames(choices) >= MIN_FILTER_NAMES) return false;
  // The first "no results" may come late, and must not start the budget of spent filters again.
  const isSpent = (page.cluster?.redundantRun ?? 0) >= barrenRun;
  return choices.length < MIN_FILTER_CHOICES || (belowHeadings >= payingWords && !isSpent);
}

/** Filters change the totals on a list, and a comparison the numbers of its revisions. Neither is content. */
function hasNovelFigures(page: TextPage): boolean {
  const { url, view, content } = page;
  if (!content.fresh.figures || page.inCycle || view?.pair) return false;
  if (!page.recombined) return true;
  const added = choicesOf(page).filter(({ slot }) => !url.tokens.some((token) => token.slot === slot));
  return countIds(url) === 0 && new Set(added.map(({ hash }) => hash)).size < MIN_FILTER_CHOICES;
}

/** An event's page may have no new words. It still counts as novel if only a few of a calendar's days lead to one. */
function isRareFind(page: TextPage, { patterns, figures }: HostModel): boolean {
  const { url, parent, view, newLinks, fromNovelPage, dated, recombined, inCycle, content } = page;
  if (!parent || fromNovelPage || view || dated || recombined || inCycle || content.copyOf || content.source)
    return false;
  if ([parent.url, ...newLinks].some(({ patternId }) => patternId === url.patternId) || figures.areComputed(url))
    return false;
  const { fetched = 0, novel = 0 } = page.pattern ?? {};
  const parents = patterns.get(parent.url.patternId)?.fetched ?? 0;
  return novel < MAX_RARE_FINDS && (fetched + 1) * MIN_PARENTS_PER_FIND <= parents;
}

/** A file is novel, unless it is a redundant page in another format, or a known file at the end of a cycle. */
function isNovelFile({ files }: State, page: FetchedPage): boolean {
  const { url, parent } = page;
  const name = url.tokens.findLast(({ inPath }) => inPath)?.valueHash ?? 0;
  const isKnown = files.increment(mix(name, hashText(validatorsIn(page.observation.headers).join()))) > 1;
  if (!parent || page.fromNovelPage) return true;
  if (page.inCycle && isKnown) return false;
  const sameNumbers = url.numbers.length > 0 && url.numbers.join() === parent.url.numbers.join();
  const choices = parent.url.tokens.filter(isParameter);
  const sameChoices = choices.length > 0 && choices.every(({ hash }) => hasToken(url, hash));
  const exportsStep = (sameNumbers || (url.dated && parent.dated)) && Boolean(page.cluster?.steppedPattern);
  return !sameChoices && !exportsStep;
}

/** Plain text in a folder's listing is a file like any other, even where it has no words, as in a list of checksums. */
function isListedText({ url, parent, links, observation }: FetchedPage): boolean {
  const folder = parent?.url.key ?? '';
  const isListed = folder.endsWith('/') && url.key.startsWith(folder) && !url.key.endsWith('/');
  return isListed && links.length === 0 && !/html|^$/i.test(contentTypeOf(observation) ?? '');
}

function isNovel(state: State, page: FetchedPage, host: HostModel): boolean {
  const { status, failure, exactCopyOf } = page.observation;
  if (status === null || status >= 300 || failure || page.verdict.exclude?.reason === 'soft-404') return false;
  if (page.observation.isList && page.observation.newLinks.size === 0) return false;
  if (!hasText(page)) return isNovelFile(state, page);
  if (exactCopyOf !== null) return false;
  if (hasNovelText(page, host) || hasNovelFigures(page) || isRareFind(page, host)) return true;
  return isListedText(page) && isNovelFile(state, page);
}

/** A pager's pages may read alike, as "No. 7" does, and still link to new entries of a kind that has been novel. */
function listsNewEntries({ url, parent, newLinks }: FetchedPage, { patterns }: HostModel): boolean {
  // A link that carries the pager's counter on, as it would a session's number, may be an old page again.
  const counters = tokensBeyond(url, parent?.url ?? url).map((token) => slotId(url, token));
  return newLinks
    .filter(({ patternId }) => patternId !== url.patternId && patterns.get(patternId)?.novel)
    .some((link) => link.tokens.every((token) => token.kind !== 'id' && !counters.includes(slotId(link, token))));
}

/** A page with a token in its address is distinct only if its heading is: a view counter would make any two differ. */
function isDistinct({ headings }: State, page: FetchedPage, host: HostModel): boolean {
  const { url, content } = page;
  if (!content || (content.copyOf && !(page.step && !page.inCycle && listsNewEntries(page, host)))) return false;
  if (content.figures.areNew && !content.copyOf && host.figures.areComputed(url)) return false;
  const isToken = (token: Token): boolean => token.kind === 'id' || host.sessions.isSession(url, token);
  return !url.tokens.some(isToken) || headings.increment(content.fingerprints.heading) === 1;
}

/** Decides whether a fetch brought text, an image or a file that the host had not shown before. It holds nothing. */
export const novelty: TrapDetector<State> = {
  name: 'novelty',
  initial: (tables) => new State(tables),
  assess: (state, page, host) => ({ isNovel: isNovel(state, page, host), isDistinct: isDistinct(state, page, host) }),
  assessRevisit: (_, { content }, { settings }) => ({ isNovel: (content?.fresh.all ?? 0) >= settings.payingWords }),
};
