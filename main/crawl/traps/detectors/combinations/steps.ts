// Pagers and calendars count through known numbers, and their next find may be many steps away. `yield` judges them.
import { hashText, mix } from '../../features/hash.ts';
import { scriptOf, tokensBeyond } from '../../features/tokens.ts';
import { isParameter, isYear, type Token } from '../../features/url.ts';
import { doublesNumber } from '../../features/values.ts';
import type { Link } from '../../model/link.ts';
import { roleOf } from './labels.ts';
import { Role, type State } from './state.ts';

/** A link that says its number and leaps further than this chooses a size, as "20 | 50 | 100" do. */
const MAX_PAGER_WINDOW = 10;

/** A hash of the number that a step changes, within its script and section; 0 for a hash or a setting. */
function counterId(state: State, { url, parent, step }: Link): number {
  if (!step || !parent) return 0;
  const changed = tokensBeyond(url, parent.url);
  const isChosen = roleOf(state, url) === Role.number && !url.dated;
  const isSetting = (token: Token): boolean =>
    parent.url.tokens.some(
      (other) =>
        doublesNumber(other, token) ||
        (isChosen && other.slot === token.slot && Math.abs(+other.value - +token.value) > MAX_PAGER_WINDOW),
    );
  if (changed.some((token) => token.kind === 'id' || isSetting(token))) return 0;
  const leader = url.tokens.find(isParameter);
  const counter = changed.findLast(({ value }) => !isYear(Number(value))) ?? changed[0];
  const isRouter = leader?.kind === 'word' && url.segments.length === 1 && /^$|\./.test(url.segments[0] ?? '');
  return mix(mix(scriptOf(url), isRouter ? leader.hash : 0), hashText(counter?.slot ?? ''));
}

/** On a wasteful host, a list is stepped through under its fewest parameters, and not again in every order and size. */
export function isCountingOn(state: State, link: Link): boolean {
  const id = counterId(state, link);
  if (!id) return false;
  const isFruitful = link.fromNovelPage || (link.pattern?.ledToNovel ?? 0) > 0;
  return isFruitful || !state.isWasteful || link.url.tokens.length <= (state.shortestSteps.get(id) || Infinity);
}

export function noteStep(state: State, link: Link): void {
  const { shortestSteps } = state;
  const id = counterId(state, link);
  if (id) shortestSteps.set(id, Math.min(link.url.tokens.length, shortestSteps.get(id) || Infinity));
}
