// An application marks its forms, reports and revisions with `noindex`. That tells only where its other pages go without.
import { hashText } from '../../features/hash.ts';
import { tokensBeyond } from '../../features/tokens.ts';
import type { UrlFeatures } from '../../features/url.ts';
import type { Link } from '../../model/link.ts';
import type { FetchedPage } from '../../model/page.ts';
import type { State } from './state.ts';

export function noteNoindex(state: State, { url, parent, content, links, newLinks, verdict }: FetchedPage): void {
  const { noindex, indexesPages, behindNoindex } = state;
  if (content?.fingerprints.saysNoindex) {
    noindex.add(0);
    noindex.add(url.id);
    for (const { id, parameters } of newLinks) if (parameters.length > 0) behindNoindex.add(id);
  } else if (verdict.isNovel && links.length > 0) {
    indexesPages.add(0);
    if (!noindex.has(0)) return;
    for (const { patternId } of [url, parent?.url ?? url]) indexesPages.add(patternId);
    for (const { key } of links) if (behindNoindex.has(hashText(key))) behindNoindex.delete(hashText(key));
  }
}

/** It says `noindex`, on a host whose other pages do not. */
export const saysNoindex = (state: State, url: UrlFeatures): boolean =>
  state.noindex.has(url.id) && state.indexesPages.has(0);

/** The same, for an address that combines parameters on a wasteful host. */
export const isUnlisted = (state: State, url: UrlFeatures): boolean =>
  state.isWasteful && url.parameters.length > 1 && saysNoindex(state, url);

/** It has parameters, only pages that say `noindex` link to it, and its like has neither been nor led to another page. */
export const isBehindNoindex = ({ isWasteful, behindNoindex, indexesPages }: State, url: UrlFeatures): boolean =>
  isWasteful && behindNoindex.has(url.id) && indexesPages.has(0) && !indexesPages.has(url.patternId);

/** It adds only numbers to the address of its list, as a post or a later page may. */
export const addsOnlyNumbers = ({ url, parent }: Link): boolean =>
  parent !== null && tokensBeyond(url, parent.url).every(({ kind }) => kind !== 'word');
