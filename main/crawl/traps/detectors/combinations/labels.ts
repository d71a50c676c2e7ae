// A page is linked to by its name or title. Its views are linked to by words that serve for every page: "raw", "history".
import { hashText, mix } from '../../features/hash.ts';
import { hasToken, tokensBeyond } from '../../features/tokens.ts';
import { featuresOf, isParameter, type Token, type UrlFeatures } from '../../features/url.ts';
import { countIds, isPlain, LANGUAGE_TAG, leafOf, namesIn, parameterFormOf, valuesOf } from '../../features/values.ts';
import type { HostModel } from '../../model/host.ts';
import type { Link } from '../../model/link.ts';
import type { FetchedPage } from '../../model/page.ts';
import { isBehindNoindex, isUnlisted } from './noindex.ts';
import { Role, type State } from './state.ts';

/** How many equally short addresses one text is followed to. A file's name may lead to its diff and its log first. */
const MAX_TIES = { name: 3, other: 2 };
/** An address with a hash names one revision, so any without one is shorter. */
const TOKENS_PER_ID = 16;
/** With fewer parameters, an address with a new number is more likely a post behind "read more". */
const MIN_VIEW_PARAMETERS = 3;
const HASH_IN_TEXT = /\b(?=[a-f]*\d)[\da-f]{10,}\b/;
const LANGUAGE_SLOT = /^(?:lang|locale|l[no]?$|hl$)/i;

const lengthOf = (url: UrlFeatures): number => 1 + url.tokens.length + TOKENS_PER_ID * countIds(url);

/** A hash of the text of the link to a URL; 0 if it was reached in another way. */
export const labelOf = ({ labels }: State, url: UrlFeatures): number => labels.get(url.id) >>> 3;

export const roleOf = ({ labels }: State, url: UrlFeatures): number => labels.get(url.id) & 7;

/** "3 comments" and the time of a revision serve for any page. */
const wordingOf = (text: string): string =>
  /^\d/.test(text) ? text.replace(/\d+/g, '').slice(0, /^\d\d?:/.test(text) ? 1 : undefined) : text;

function parameterNamedBy(text: string, { tokens }: UrlFeatures): Token | undefined {
  const parameters = tokens.filter((token) => isParameter(token) && !/^\d{4}-/.test(token.value));
  const names = parameters.length > 0 ? namesIn(text) : [];
  return parameters.find((token) => names.includes(valuesOf(token).at(-1) ?? 0));
}

function roleOfText(text: string, target: UrlFeatures, isButton: boolean): number {
  const [number, ...more] = text.match(/\d+/g) ?? [];
  const isItsNumber = more.length === 0 && target.numbers.includes(Number(number));
  if (isItsNumber && !/\p{L}{3}/u.test(text)) return Role.number;
  if (namesIn(text).includes(leafOf(target))) return Role.name;
  return parameterNamedBy(text, target) ? Role.value : isButton ? Role.button : Role.title;
}

/** Many folders have a `README`, and one file is linked to with and without its folder. So a name stands for its path. */
function labelOfText(text: string, target: UrlFeatures, role: number): number {
  if (role > Role.value) return hashText(role === Role.number ? text : wordingOf(text));
  const path = target.tokens.filter(({ inPath, kind }) => inPath && kind !== 'id').slice(-2);
  const parameter = role === Role.value ? parameterNamedBy(text, target) : undefined;
  // A filter lists its choices in one value, `brand=acme,zeta`, and only the last is the link's own.
  if (parameter && !/\/|%2F/.test(parameter.value)) return mix(0, valuesOf(parameter).at(-1) ?? 0);
  return (parameter ? [parameter] : path).flatMap(valuesOf).reduce(mix, 0);
}

/** Notes the text of a page's new links. A button stands in every row of a list, or leads to the page's own name. */
export function readLinks({ labels }: State, { url, links, observation: { newLinks } }: FetchedPage): void {
  if (newLinks.size === 0) return;
  const uses = new Map<string, number>();
  for (const { text } of links) uses.set(wordingOf(text), (uses.get(wordingOf(text)) ?? 0) + 1);
  const own = url.tokens.flatMap(valuesOf);
  for (const { key, text } of links) {
    // A file may be met first under a tab of its own diff, and only later under its name.
    const isRenamed =
      !newLinks.has(key) && text !== '' && key.endsWith(text) && (labels.get(hashText(key)) & 7) === Role.button;
    if (!(newLinks.has(key) || isRenamed) || !key.startsWith(url.origin)) continue;
    const target = featuresOf(key);
    // Icons and hashes are told apart by where they lead.
    const isWordless = !text || (!text.includes('\n') && HASH_IN_TEXT.test(text));
    const isButton = (uses.get(wordingOf(text)) ?? 0) > 1 || (isPlain(target) && own.includes(leafOf(target)));
    // An icon that leads to the page's own name again is a button: "edit", "show source".
    const isIcon =
      !text &&
      Boolean(url.segments.at(-1)) &&
      target.segments.at(-1) === url.segments.at(-1) &&
      url.parameters.length === 0;
    const role = isIcon ? Role.button : isWordless ? Role.title : roleOfText(text, target, isButton);
    const form = (isIcon && parameterFormOf(target)) || target.patternId;
    const label = isWordless ? form : labelOfText(text, target, role);
    labels.set(target.id, (label << 3) | role);
  }
}

const nameOf = (state: State, url: UrlFeatures): number =>
  roleOf(state, url) === Role.name ? leafOf(url) : labelOf(state, url);

/** No address as short as this one has been reached by the text of its link. */
export const isShortestYet = (state: State, url: UrlFeatures): boolean =>
  lengthOf(url) < (state.shortest.get(labelOf(state, url)) || Infinity);

/** The same, in whatever folder. Filters in a path put each name below every other. */
export const isShortestOfName = (state: State, url: UrlFeatures): boolean =>
  lengthOf(url) < (state.shortest.get(nameOf(state, url)) || Infinity);

export const isLongerThanAnother = (state: State, url: UrlFeatures): boolean =>
  lengthOf(url) > state.shortest.get(labelOf(state, url));

/** Its link's text is a name in its address, and not just a number. */
export function isLinkedByName(state: State, url: UrlFeatures): boolean {
  const role = roleOf(state, url);
  return role <= Role.value && !url.dated;
}

/** Menus that narrow a choice step by step may have nothing to show before the last. `yield` tells them from filters. */
function narrowsChoice(state: State, { url, parent }: Link): boolean {
  if (!parent || url.tokens.length <= parent.url.tokens.length || roleOf(state, url) !== Role.value) return false;
  return !url.dated && countIds(url) === 0 && tokensBeyond(parent.url, url).length === 0;
}

/** Translations are combinations too, and any number of them may be copies. Deep in a path, `io` is only a folder. */
function namesLanguage({ url, parent }: Link): boolean {
  return url.tokens.some(({ slot, value, inPath, hash }, position) => {
    if (!LANGUAGE_TAG.test(value)) return false;
    return inPath ? position <= 1 || !parent || !hasToken(parent.url, hash) : LANGUAGE_SLOT.test(slot);
  });
}

/** Whether it may be the address of a page itself, which is fetched even if a diff or a listing has shown its text. */
export function mayBeOwnAddress(state: State, link: Link, { pageViews }: HostModel): boolean {
  const { url } = link;
  const [hasId, isByName] = [countIds(url) > 0, isLinkedByName(state, url)];
  const isTab = state.isWasteful && hasGenericLabel(state, url) && pageViews.isFamiliar(link.view);
  if ((!hasId && namesLanguage(link)) || (narrowsChoice(state, link) && !isTab)) return true;
  // Every setting of a list has a text of its own: "50", "last 7 days", "hide bots".
  if (state.isWasteful && url.parameters.length >= MIN_VIEW_PARAMETERS && !isByName && !hasId) return false;
  if ((isPlain(url) && roleOf(state, url) !== Role.button) || isShortestYet(state, url)) return true;
  const label = labelOf(state, url);
  const maxTies = isByName && !hasId ? MAX_TIES.name : MAX_TIES.other;
  return lengthOf(url) === state.shortest.get(label) && state.ties.get(label) < maxTies;
}

/** Its link's text has led to several addresses, so it is no page's title. */
export const hasGenericLabel = (state: State, url: UrlFeatures): boolean =>
  state.uses.get(labelOf(state, url)) > MAX_TIES.other;

/** All that is new in it is a hash, and its link gives it no title: an old revision of a file, or its raw form. */
export const isBareHash = (state: State, url: UrlFeatures, newTokens: Token[]): boolean =>
  newTokens.every(({ kind }) => kind === 'id') && hasGenericLabel(state, url) && !isLinkedByName(state, url);

/** The tokens that make a link more than a combination. Values that one view coins for the next do not. */
export function newTokensOf(state: State, link: Link, { values }: HostModel): Token[] {
  const { url, parent, fromNovelPage } = link;
  const isEntry = parent?.step && !link.step && roleOf(state, url) !== Role.button && !hasGenericLabel(state, url);
  const tokens = parent ? values.newTokens(url, parent.url, isEntry) : [];
  if (!parent || tokens.length === 0 || !state.isWasteful) return tokens;
  if (roleOf(state, url) === Role.button && isBehindNoindex(state, url)) return [];
  // A board's list may say `noindex` too, but its posts have been novel.
  if (isUnlisted(state, parent.url) && url.parameters.length > 1 && !link.pattern?.novel) return [];
  const isCoined = !fromNovelPage && hasGenericLabel(state, url) && url.parameters.length >= MIN_VIEW_PARAMETERS;
  return isCoined ? [] : tokens;
}

export function noteRequest(state: State, { url }: Link): void {
  const label = labelOf(state, url);
  if (!label) return;
  state.uses.increment(label);
  if (isShortestYet(state, url)) {
    state.shortest.set(label, lengthOf(url));
    state.ties.set(label, 1);
  } else if (lengthOf(url) === state.shortest.get(label)) state.ties.set(label, state.ties.get(label) + 1);
  if (isShortestOfName(state, url)) state.shortest.set(nameOf(state, url), lengthOf(url));
}
