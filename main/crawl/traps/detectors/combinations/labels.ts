// A page is linked to by its name or title. Its views are linked to by words that serve for every page: "raw", "history".
import { hashText } from '../../features/hash.ts';
import { tokensBeyond } from '../../features/tokens.ts';
import { featuresOf, isParameter, type Token, type UrlFeatures } from '../../features/url.ts';
import { countIds, isPlain, LANGUAGE_TAG, leafOf, namesIn, valuesOf } from '../../features/values.ts';
import type { HostModel } from '../../model/host.ts';
import type { Link } from '../../model/link.ts';
import type { FetchedPage } from '../../model/page.ts';
import { Role, type State } from './state.ts';

/** How many equally short addresses one text is followed to. A file's name may lead to its diff and its log first. */
const MAX_TIES = { name: 3, other: 2 };
/** An address with a hash names one revision, so any without one is shorter. */
const TOKENS_PER_ID = 16;
/** With fewer parameters, an address with a new number is more likely a post behind "read more". */
const MIN_VIEW_PARAMETERS = 3;
const HASH_IN_TEXT = /\b(?=[a-f]*\d)[\da-f]{10,}\b/;
const LANGUAGE_SLOT = /^(?:lang|locale|l[no]?$|hl$|\/)/i;

const lengthOf = (url: UrlFeatures): number => 1 + url.tokens.length + TOKENS_PER_ID * countIds(url);

/** A hash of the text of the link to a URL; 0 if it was reached in another way. */
export const labelOf = ({ labels }: State, url: UrlFeatures): number => labels.get(url.id) >>> 3;

export const roleOf = ({ labels }: State, url: UrlFeatures): number => labels.get(url.id) & 7;

/** "3 comments" and the time of a revision serve for any page. */
const wordingOf = (text: string): string =>
  /^\d/.test(text) ? text.replace(/\d+/g, '').slice(0, /^\d\d?:/.test(text) ? 1 : undefined) : text;

function roleOfText(text: string, target: UrlFeatures, isButton: boolean): number {
  const names = namesIn(text);
  const isChosen = target.tokens.some(
    (token) => isParameter(token) && !/^\d{4}-/.test(token.value) && names.includes(valuesOf(token).at(-1) ?? 0),
  );
  const [number, ...more] = text.match(/\d+/g) ?? [];
  const isItsNumber = more.length === 0 && target.numbers.includes(Number(number));
  if (isItsNumber && !/\p{L}{3}/u.test(text)) return Role.number;
  if (names.includes(leafOf(target))) return Role.name;
  return isChosen ? Role.value : isButton ? Role.button : Role.title;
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
    const role = isWordless ? Role.title : roleOfText(text, target, isButton);
    const label = isWordless ? target.patternId : hashText(role >= Role.button ? wordingOf(text) : text);
    labels.set(target.id, (label << 3) | role);
  }
}

/** No address as short as this one has been reached by the text of its link. */
export const isShortestYet = (state: State, url: UrlFeatures): boolean =>
  lengthOf(url) < (state.shortest.get(labelOf(state, url)) || Infinity);

export const isLongerThanAnother = (state: State, url: UrlFeatures): boolean =>
  lengthOf(url) > state.shortest.get(labelOf(state, url));

/** Its link's text is a name in its address, and not just a number. */
export function isLinkedByName(state: State, url: UrlFeatures): boolean {
  const role = roleOf(state, url);
  return role <= Role.value && !url.dated;
}

/** Whether it may be the address of a page itself, which is fetched even if a diff or a listing has shown its text. */
export function mayBeOwnAddress(state: State, { url, parent }: Link): boolean {
  // Translations and versions of a manual are combinations too, and any number of them may be copies.
  const hasLanguage = url.tokens.some(({ slot, value }) => LANGUAGE_TAG.test(value) && LANGUAGE_SLOT.test(slot));
  if (countIds(url) === 0 && hasLanguage) return true;
  // Menus that narrow a choice step by step may have nothing to show before the last. `yield` tells them from filters.
  const narrows = parent && url.tokens.length > parent.url.tokens.length && tokensBeyond(parent.url, url).length === 0;
  if (narrows && countIds(url) === 0 && roleOf(state, url) === Role.value) return true;
  if ((isPlain(url) && roleOf(state, url) !== Role.button) || isShortestYet(state, url)) return true;
  const label = labelOf(state, url);
  const maxTies = isLinkedByName(state, url) && countIds(url) === 0 ? MAX_TIES.name : MAX_TIES.other;
  return lengthOf(url) === state.shortest.get(label) && state.ties.get(label) < maxTies;
}

/** Its link's text has led to several addresses, so it is no page's title. */
export const hasGenericLabel = (state: State, url: UrlFeatures): boolean =>
  state.uses.get(labelOf(state, url)) > MAX_TIES.other;

/** The tokens that make a link more than a combination. Numbers that one view coins for the next do not. */
export function newTokensOf(state: State, { url, parent, fromNovelPage }: Link, { values }: HostModel): Token[] {
  const tokens = parent ? values.newTokens(url, parent.url) : [];
  if (tokens.length === 0 || fromNovelPage || !state.isWasteful || !hasGenericLabel(state, url)) return tokens;
  const isCoined = url.parameters.length >= MIN_VIEW_PARAMETERS && tokens.every(({ kind }) => kind !== 'word');
  return isCoined && !url.dated ? [] : tokens;
}

export function noteRequest(state: State, { url }: Link): void {
  const label = labelOf(state, url);
  if (!label) return;
  state.uses.increment(label);
  if (isShortestYet(state, url)) {
    state.shortest.set(label, lengthOf(url));
    state.ties.set(label, 1);
  } else if (lengthOf(url) === state.shortest.get(label)) state.ties.set(label, state.ties.get(label) + 1);
}
