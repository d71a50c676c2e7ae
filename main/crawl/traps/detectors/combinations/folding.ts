import { folderOf } from '../../../../url/shapes.ts';
import { featuresOf, type Token } from '../../features/url.ts';
import { countIds, isPlain, leafOf } from '../../features/values.ts';
import type { HostModel } from '../../model/host.ts';
import type { TextPage } from '../../model/page.ts';
import { hasGenericLabel, isLinkedByName, isLongerThanAnother, roleOf } from './labels.ts';
import { isRetold, sourceOf, type Outcome } from './outcome.ts';
import { Role, type State } from './state.ts';

/** Two sections' pages about one town share a phrase or two by chance. */
const MIN_SHARED_WORDS = 20;

/** A view's address names a revision beside a file, or is reached by a button. A page's own address is neither. */
function isViewAddress(state: State, { url }: TextPage, newTokens: Token[]): boolean {
  const knownIds = countIds(url) - newTokens.filter(({ kind }) => kind === 'id').length;
  if (isLinkedByName(state, url))
    return knownIds > 0 || (!isPlain(url) && state.isWasteful && isLongerThanAnother(state, url));
  if (roleOf(state, url) === Role.button || newTokens.length > 0) return true;
  return !isPlain(url) && state.isWasteful && hasGenericLabel(state, url);
}

/** The URL of the page that a view is listed under in search: the one that first showed most of its text. */
export function originalOfView(
  state: State,
  page: TextPage,
  newTokens: Token[],
  outcome: Outcome,
  host: HostModel,
): string | undefined {
  const { url, parent, content } = page;
  const isView = outcome === 'view' || (outcome === 'doubtful' && isRetold(content));
  const isAmongPages = isPlain(url) && 2 * (page.pattern?.novel ?? 0) > (page.pattern?.fetched ?? 0) + 1;
  if (!isView || page.dated || isAmongPages || !isViewAddress(state, page, newTokens)) return undefined;
  const isKnownText = content.fresh.all < host.settings.payingWords && content.wordsByPage.size > 0;
  // Unless the host has shown itself to be full of views, a page leaves search only if its text is another page's.
  if (!state.isWasteful && (newTokens.length > 0 || !(isKnownText || isRetold(content)))) return undefined;
  const source = sourceOf(page, content, host);
  const near = source.id || (parent?.url.id ?? 0);
  const original = state.originals.get(near) || near;
  const key = original === url.id ? undefined : host.pages.urls.get(original);
  // `/blame/a.txt` is a view of `/tree/a.txt`, but `/plumbers/Leeds` is none of `/plumbers/York`, however alike.
  const sharesText = source.words >= MIN_SHARED_WORDS;
  const sharesName = key !== undefined && leafOf(featuresOf(key)) === leafOf(url);
  if (!state.isWasteful && isPlain(url) && !(sharesText && sharesName)) return undefined;
  if (key && isPlain(url) && !sharesName && !key.endsWith('/') && folderOf(key) === folderOf(url.key)) return undefined;
  // Nor is a file one of its folder's listing, or a commit one of the feed that quotes its subject.
  const isNamedByPath = url.parameters.length === 0 && (isPlain(url) || isLinkedByName(state, url) || source.id !== 0);
  if (isNamedByPath && !sharesText && !sharesName) return undefined;
  state.originals.set(url.id, original);
  return key;
}
