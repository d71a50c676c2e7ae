import { mix } from '../../features/hash.ts';
import type { Token } from '../../features/url.ts';
import type { HostModel } from '../../model/host.ts';
import { hasText, type FetchedPage, type Verdict } from '../../model/page.ts';
import { originalOfView } from './folding.ts';
import { kindOfListed, kindsOf, type Kind } from './kinds.ts';
import { hasGenericLabel, isBareHash, isLinkedByName, labelOf, newTokensOf, roleOf } from './labels.ts';
import { isUnlisted, saysNoindex } from './noindex.ts';
import { outcomeOf, subjectOfNew, type Outcome } from './outcome.ts';
import type { State } from './state.ts';

/** Redundant fetches that a novel one makes up for, how many novel ones are kept to a kind's credit, and the most it owes. */
const CREDIT = { each: 4, onWastefulHost: 2, maxSaved: 4, maxDebt: 32 };
const MAX_REVISIONS_PER_PAGE = 2;

export const groupOf = (host: HostModel, id: number): string => host.group('combination', id);

export function addCredit(state: State, id: number, host: HostModel): void {
  const kind = state.editKind(id);
  kind.novel++;
  const credit = state.isWasteful ? CREDIT.onWastefulHost : CREDIT.each;
  kind.redundant = Math.max(Math.min(kind.redundant, CREDIT.maxDebt) - credit, -CREDIT.maxSaved * credit);
  if (kind.holding) host.outbox.release(groupOf(host, id));
  Object.assign(kind, { holding: false, sampled: 0 });
}

function outcomeOfNew(state: State, page: FetchedPage, newTokens: Token[], [form]: Kind[], host: HostModel): Outcome {
  const subject = subjectOfNew(page, newTokens, host);
  if (subject && form) {
    // Items that repeat the text of their category look like its revisions, so it takes several pages to be sure.
    const isAmongFirst = state.revisions.increment(mix(form.id, subject)) <= MAX_REVISIONS_PER_PAGE;
    if (isAmongFirst || (state.kinds.get(form.id)?.redundant ?? 0) > MAX_REVISIONS_PER_PAGE) return 'view';
  }
  if (page.verdict.isNovel) return 'novel';
  return page.dated || isBareHash(state, page.url, newTokens) ? 'doubtful' : 'unknown';
}

/** A feed or a sitemap vouches for its entries, so only the entry's own `noindex` counts against it. */
function learnFromListed(state: State, { url, verdict }: FetchedPage, host: HostModel): void {
  const { id } = kindOfListed(url);
  if (url.parameters.length > 1 && saysNoindex(state, url)) state.editKind(id).redundant++;
  else if (verdict.isNovel && state.kinds.get(id)) addCredit(state, id, host);
}

/** Counts a fetch for or against each kind that it is of, and says whether it is a mere view. */
export function learnFromPage(state: State, page: FetchedPage, host: HostModel): Partial<Verdict> | undefined {
  const { url, parent, verdict } = page;
  if (!parent) return void learnFromListed(state, page, host);
  if (!labelOf(state, url)) return undefined;
  const newTokens = newTokensOf(state, page, host);
  const kinds = kindsOf(state, page, newTokens);
  const byText =
    newTokens.length > 0
      ? outcomeOfNew(state, page, newTokens, kinds, host)
      : outcomeOf(page, roleOf(state, url), hasGenericLabel(state, url), host);
  // A report has new words at every setting, but no heading of its own.
  const outcome = byText === 'novel' && isUnlisted(state, url) && !page.content?.fresh.headings ? 'doubtful' : byText;
  if (outcome === 'unknown') return undefined;
  // A post's address may only add a number to that of its board, but it has a heading of its own.
  const isOwnPage = !page.view || Boolean(page.content?.fresh.headings);
  const isLinkedByTitle = newTokens.length > 0 && isOwnPage && !hasGenericLabel(state, url);
  if (outcome === 'novel' && (isLinkedByTitle || isLinkedByName(state, url))) host.suggestions.pagesOfViews.add(url.id);
  if (outcome === 'view' || (outcome === 'novel' && !saysNoindex(state, url)))
    state.countFetch(outcome === 'view' ? outcome : newTokens.length > 0 ? 'novelPage' : 'novelCombination');
  kinds.forEach(({ id, isNarrow }, position) => {
    const kind = state.editKind(id);
    // The first of its kind is novel only for its template.
    if (kind.fetched++ > 0 && outcome === 'novel') addCredit(state, id, host);
    if (outcome === 'novel') return;
    kind.redundant++;
    kind.isDoubtful ||= outcome === 'doubtful';
    if (isNarrow) state.kindsOfPage.set(mix(url.id, position), id);
  });
  if (outcome === 'novel') return undefined;
  const isSure =
    newTokens.length === 0 ||
    kinds.some(({ id, trial, isNarrow }) => isNarrow && (state.kinds.get(id)?.redundant ?? 0) >= trial);
  if (!isSure) return undefined;
  const mayFold = hasText(page) && !verdict.exclude && host.settings.nearCopies;
  const of = mayFold && originalOfView(state, page, newTokens, outcome, host);
  return { isNovel: verdict.isNovel && !state.isWasteful, exclude: of ? { reason: 'view', of } : verdict.exclude };
}
