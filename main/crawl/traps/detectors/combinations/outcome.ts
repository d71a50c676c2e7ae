import { tokensBeyond } from '../../features/tokens.ts';
import type { Token } from '../../features/url.ts';
import { countIds, isPlain } from '../../features/values.ts';
import type { HostModel } from '../../model/host.ts';
import type { FetchedPage } from '../../model/page.ts';
import type { Content } from '../../model/texts.ts';
import { Role } from './state.ts';

/** Fewer words in common with another page may be a category's description above each of its items. */
const MIN_REVISION_WORDS = 32;
/** A file's text falls into other sentences in a diff, a blame and the raw file, but keeps most pairs of its words. */
const RETOLD = { minShare: 0.7, minPairs: 4 };

/**
 * `doubtful`: a file, or a page with nothing new but figures or where its sentences end. It counts as a view only on a
 * wasteful host. `unknown`: a new value gave nothing, as a post for members only does. It counts neither way.
 */
export type Outcome = 'novel' | 'view' | 'doubtful' | 'unknown';

/** Of the pages that its address names, the one that first showed most of its text; and the words from them all. */
export function sourceOf(
  { url }: FetchedPage,
  { wordsByPage }: Content,
  { values }: HostModel,
): { id: number; words: number } {
  const wordsOf = (id: number): number => wordsByPage.get(id) ?? 0;
  const ids = values.namedBy(url, wordsByPage.keys()).sort((a, b) => wordsOf(b) - wordsOf(a));
  return { id: ids[0] ?? 0, words: ids.reduce((sum, id) => sum + wordsOf(id), 0) };
}

/** The page of which it shows much, and not twice as much that is new; or 0. */
function revisedPage(page: FetchedPage, content: Content, host: HostModel): number {
  const { id, words } = sourceOf(page, content, host);
  return words >= MIN_REVISION_WORDS && content.fresh.all < 2 * words ? id : 0;
}

/** Its pairs of words come from a few pages. In a small vocabulary they are old too, but come from all over the site. */
export const isRetold = ({ pairs: { hashes, old, sources } }: Content): boolean =>
  old >= Math.max(RETOLD.minPairs, RETOLD.minShare * hashes.length) && 2 * sources <= old;

/**
 * A new number or hash may still name a view, as that of an old revision or of one file in a known commit does.
 * Returns the id of the revised page or the hash of the commit's name, or 0 if the page stands by itself.
 */
export function subjectOfNew(page: FetchedPage, newTokens: Token[], host: HostModel): number {
  const { url, content, verdict } = page;
  if (!content || isPlain(url) || newTokens.some(({ kind }) => kind === 'word')) return 0;
  const hasWords = content.fresh.all >= host.settings.payingWords;
  const knownId = url.tokens.find((token) => token.kind === 'id' && !newTokens.includes(token));
  const isPart = knownId && newTokens.every(({ kind }) => kind === 'id') && !content.copyOf;
  if (isPart && (!hasWords || (isRetold(content) && content.fresh.headings === 0))) return knownId.valueHash;
  return hasWords || !verdict.isNovel ? revisedPage(page, content, host) : 0;
}

/** For an address whose values have all been fetched before. */
export function outcomeOf(page: FetchedPage, role: number, isGeneric: boolean, host: HostModel): Outcome {
  const { url, content, verdict } = page;
  if (!verdict.isNovel) return 'view';
  if (!content) return 'doubtful';
  const hasId = countIds(url) > 0;
  const isPicked = role === Role.value || role === Role.number || (page.step && role !== Role.button);
  // A history offers its revisions by number too, where a pager's numbers lead on from the page itself or its like.
  const isFromHistory = !page.step && page.view?.indirect && page.view.base === page.parent?.base;
  const namesRevision =
    hasId || isFromHistory || (!isPicked && url.parameters.length > 2 && (isGeneric || role === Role.button));
  if (namesRevision && revisedPage(page, content, host)) return 'view';
  if (content.fresh.all < host.settings.payingWords) return hasId || !(isPicked || isPlain(url)) ? 'doubtful' : 'novel';
  // A page's history has a few new words for each revision. Its second page of replies adds a number to its address.
  const addsNumber = page.parent && tokensBeyond(url, page.parent.url).some(({ kind }) => kind === 'number');
  const isTab = isGeneric && !isPicked && !addsNumber && !isPlain(url) && role !== Role.name;
  if (isTab && content.fresh.body < MIN_REVISION_WORDS && content.fresh.headings === 0) return 'doubtful';
  const mayBeView = hasId || role === Role.button || (role === Role.name && !isPlain(url));
  return mayBeView && isRetold(content) ? 'doubtful' : 'novel';
}
