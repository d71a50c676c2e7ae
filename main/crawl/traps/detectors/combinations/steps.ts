// Pagers and calendars count through known numbers, and their next find may be many steps away. `yield` judges them.
import { hashText, mix } from '../../features/hash.ts';
import { scriptOf, tokensBeyond } from '../../features/tokens.ts';
import { featuresOf, isParameter, type Token } from '../../features/url.ts';
import { doublesNumber, leafOf } from '../../features/values.ts';
import { isArticle } from '../../model/accounting.ts';
import type { HostModel } from '../../model/host.ts';
import type { Link } from '../../model/link.ts';
import type { FetchedPage } from '../../model/page.ts';
import { numberAddedBy } from './kinds.ts';
import { roleOf } from './labels.ts';
import { Role, type State } from './state.ts';

/** A link that says its number and leaps further than this chooses a size, as "20 | 50 | 100" do. */
const MAX_PAGER_WINDOW = 10;
const TIME_OF_DAY = /\d(?::|%3A)\d\d/;

/** Identifies the pager or calendar that a link moves through. 0 if it changes a hash, or a setting such as a page size. */
function counterId(state: State, { url, parent, step, dated }: Link): number {
  // A date with a time of day names one change, and no page of an archive.
  if (!parent || !(step || (dated && !TIME_OF_DAY.test(url.key.slice(url.origin.length))))) return 0;
  const changed = step ? tokensBeyond(url, parent.url) : url.tokens;
  const leaps = (from: Token, to: Token): boolean =>
    roleOf(state, url) === Role.number && from.slot === to.slot && Math.abs(+from.value - +to.value) > MAX_PAGER_WINDOW;
  const isSetting = (token: Token): boolean =>
    step && parent.url.tokens.some((other) => doublesNumber(other, token) || (!dated && leaps(other, token)));
  if (changed.length === 0 || changed.some((token) => token.kind === 'id' || isSetting(token))) return 0;
  const leader = url.tokens.find(isParameter);
  const isRouter = leader?.kind === 'word' && url.segments.length === 1 && /^$|\./.test(url.segments[0] ?? '');
  // The calendar of one project shows a part of what that of the whole site shows.
  const counter = dated && leader ? leafOf(url) : mix(scriptOf(url), hashText(changed.at(-1)?.slot ?? ''));
  return mix(counter, isRouter ? leader.hash : 0);
}

/** A calendar that has listed known pages, and has led to no other, is one more view of them. */
const listsKnownPages = (state: State, { url }: Link, id: number): boolean =>
  state.isWasteful &&
  state.mostKnownLinks.get(id) > state.fewestKnownLinks.get(id) &&
  !state.ledToContent.has(url.patternId);

/**
 * Whether a link is the next page of a list or calendar, and so is left to `yield`.
 * On a wasteful host, that holds only under the list's fewest parameters, and not again in every order and size.
 */
export function isCountingOn(state: State, link: Link, { settings }: HostModel): boolean {
  // A thread's second page is rare among its views. The `views` detector judges small numbers one by one.
  if (link.fromNovelPage && numberAddedBy(link) === 2) return true;
  const id = counterId(state, link);
  if (!id) return false;
  if (link.distance >= settings.viewRun && listsKnownPages(state, link, id)) return false;
  // A day that is picked from its month has a longer address, and may be the only way to an event.
  const isFruitful =
    (link.step ? link.fromNovelPage : roleOf(state, link.url) === Role.number) || (link.pattern?.ledToNovel ?? 0) > 0;
  return isFruitful || !state.isWasteful || link.url.tokens.length <= (state.shortestSteps.get(id) || Infinity);
}

/** Notes what a calendar has led to, and counts its links to known pages. Those of its template never vary. */
export function noteCalendar(state: State, page: FetchedPage, host: HostModel): void {
  const { url, parent, content, verdict } = page;
  const { pages, values } = host;
  if (parent?.dated && verdict.isNovel && (!content || isArticle(host, page)))
    for (const id of [parent.url.id, ...pages.unproductiveChain(parent.url.id)])
      state.ledToContent.add(pages.patterns.get(id));
  const id = state.isWasteful && page.dated && content ? counterId(state, page) : 0;
  if (!id) return;
  const targets = page.links.flatMap(({ key, chrome }) => (chrome ? [] : featuresOf(key)));
  // One more, since a table cannot hold 0.
  const count = 1 + targets.filter((target) => !target.dated && values.newTokens(target, url).length === 0).length;
  state.mostKnownLinks.set(id, Math.max(count, state.mostKnownLinks.get(id)));
  state.fewestKnownLinks.set(id, Math.min(count, state.fewestKnownLinks.get(id) || Infinity));
}

export function noteStep(state: State, link: Link): void {
  const { shortestSteps } = state;
  const id = counterId(state, link);
  if (id) shortestSteps.set(id, Math.min(link.url.tokens.length, shortestSteps.get(id) || Infinity));
}
