import { mix } from '../../features/hash.ts';
import { sectionOf } from '../../features/spaces.ts';
import { isParameter, pathOf, type Token } from '../../features/url.ts';
import { countIds, isPlain, parameterFormOf } from '../../features/values.ts';
import { kindOfCluster } from '../../model/clusters.ts';
import type { DetectionRecord } from '../../model/detections.ts';
import type { Hold, TrapDetector } from '../../model/detector.ts';
import type { HostModel } from '../../model/host.ts';
import type { Link } from '../../model/link.ts';
import { viewClusterId } from '../../model/view.ts';
import { givesOneAnswer, noteAnswer } from './forms.ts';
import { kindOfListed, kindsOf, type Kind } from './kinds.ts';
import {
  hasGenericLabel,
  isLinkedByName,
  isShortestOfName,
  labelOf,
  mayBeOwnAddress,
  newTokensOf,
  noteRequest,
  readLinks,
  roleOf,
} from './labels.ts';
import { addCredit, groupOf, learnFromPage } from './learning.ts';
import { addsOnlyNumbers, isBehindNoindex, noteNoindex } from './noindex.ts';
import { Role, State, type KindYield } from './state.ts';
import { isCountingOn, noteCalendar, noteStep } from './steps.ts';

/** A word under which more of the fetches are novel, as `mode=read`, is how the site names its pages. */
const MAX_VIEW_WORD_YIELD = 1 / 8;
/** Times the `samples` setting: what all held kinds of a host share. */
const SAMPLE_FACTOR = 2;

/** "Older revision" is a step like "next page", but through numbers that all pages draw from. */
const MIN_REVISION_NUMBER = 1000;
/** In levels of depth, so that each value is met under its shortest address first. */
const PENALTY = { button: 2, combination: 2, revision: 4 };

/** The narrowest kind of this link that has had its trial, unless a narrow one brings novel pages. */
function spentKind(state: State, link: Link, newTokens: Token[], { settings }: HostModel): Kind | undefined {
  const { url, parent } = link;
  const { isWasteful } = state;
  const factor = (settings.viewRun / 8) * state.patience;
  const kinds = kindsOf(state, link, newTokens);
  const isProductive = (known: KindYield | undefined): boolean =>
    known !== undefined && known.novel > 0 && known.redundant <= 0;
  if (kinds.some(({ id, isNarrow }) => isNarrow && isProductive(state.kinds.get(id)))) return undefined;
  for (const kind of kinds) {
    const known = state.kinds.get(kind.id);
    if (!known) continue;
    if (known.redundant < kind.trial * factor || (!isWasteful && (known.isDoubtful || newTokens.length > 0))) continue;
    if (kind.isNarrow || newTokens.length === 0) return kind;
    // The first parameter, or one that the linking page has too, says which section it is and not which view.
    const isFirst = kind.token === url.tokens.find(isParameter) && !hasGenericLabel(state, url);
    const isAdded = !isFirst && !parent?.url.tokens.some(({ hash }) => hash === kind.id);
    const isNameOrTab = newTokens.some((token) => token.kind === 'word') || hasGenericLabel(state, url);
    if (isAdded && isNameOrTab && known.novel <= MAX_VIEW_WORD_YIELD * known.fetched) return kind;
  }
  return undefined;
}

/** One trap should be reported once, so filters and views that another detector also holds share its detection. */
function detectionOf(state: State, { url, parent, view, cluster }: Link, host: HostModel): DetectionRecord {
  const { detections, clusters } = host;
  // Parameters that any folder takes are one trap for the host. In an application, so is all that one script serves.
  const section = state.isWasteful ? (pathOf(url)[0]?.hash ?? 0) : sectionOf(url);
  const own = mix((url.segments.at(-1) === '' && parameterFormOf(url)) || section, 3);
  const shared = cluster ?? (view ? clusters.find(viewClusterId(view)) : undefined);
  const kind = shared && kindOfCluster(shared) === 'facets' ? 'facets' : 'views';
  if (shared && !state.sharedDetections.has(own) && !detections.isReported(own) && kindOfCluster(shared) === kind)
    state.sharedDetections.set(own, shared.detection);
  const record = detections.open(state.sharedDetections.get(own) || own, kind, parent?.url.key);
  if (!record.reported) record.kind = kind;
  // A shop's filters are one trap, whatever their addresses.
  return record.reported && kind === 'facets' && !state.isWasteful ? record : detections.forView(record, url);
}

function hold(state: State, link: Link, { id, token }: Kind, host: HostModel): Hold {
  const { url, view } = link;
  const quota: KindYield = Object.assign(state.editKind(id), { holding: true });
  const added =
    token ?? view?.added[0] ?? url.tokens.findLast(isParameter) ?? url.tokens.find(({ kind }) => kind === 'id');
  const label =
    added && (added.inPath ? `/${added.shape}` : `${added.slot}=${added.kind === 'word' ? added.value : added.shape}`);
  const evidence = { added: label ?? url.pattern.slice(url.host.length), barren: quota.redundant };
  const record = detectionOf(state, link, host);
  if (!record.reported) record.evidence = evidence;
  host.detections.reportHeld(record, url.key);
  return { reason: 'barren-view', evidence, detection: record.id, group: groupOf(host, id), quota };
}

/** A feed of recent changes lists comparisons and old revisions. */
function judgeListed(state: State, link: Link, host: HostModel): Hold | undefined {
  if (!state.isWasteful || link.url.parameters.length < 2) return undefined;
  const kind = kindOfListed(link.url);
  const isSpent = (state.kinds.get(kind.id)?.redundant ?? 0) >= (kind.trial * host.settings.viewRun) / 8;
  return isSpent ? hold(state, link, kind, host) : undefined;
}

/**
 * Holds addresses that only combine values which the crawl has fetched before: view x revision x path. Their yield is
 * learnt across the host, by what they share: the link's text, a parameter, a route word.
 */
export const combinations: TrapDetector<State> = {
  name: 'combinations',
  setting: 'views',
  initial: (tables) => new State(tables),
  judge(state, link, host) {
    const { url, parent } = link;
    if (state.kinds.size === 0) return undefined;
    if (!parent) return judgeListed(state, link, host);
    if (!labelOf(state, url)) return undefined;
    const newTokens = newTokensOf(state, link, host);
    const kind = spentKind(state, link, newTokens, host);
    // A cycle is a trap of its own, with a budget of its own.
    if (!kind || link.inCycle) return undefined;
    if (isBehindNoindex(state, url) && (roleOf(state, url) === Role.button || !addsOnlyNumbers(link)))
      return hold(state, link, kind, host);
    const isRevision =
      kind.isNarrow && newTokens.some(({ value }) => Number(value) >= MIN_REVISION_NUMBER) && !url.dated;
    if (!isRevision && isCountingOn(state, link, host)) return undefined;
    const isSpared =
      newTokens.length === 0 || (isLinkedByName(state, url) && newTokens.every(({ kind }) => kind === 'id'));
    // Pages that are told apart by a number may well read alike.
    const isDeadName = (isLinkedByName(state, url) || isPlain(url)) && givesOneAnswer(state, url);
    return isSpared && mayBeOwnAddress(state, link, host) && !isDeadName ? undefined : hold(state, link, kind, host);
  },
  // A folder or file is reached through pages that bring nothing, and that look like all the views around them.
  spares: (state, { url, inCycle }) =>
    state.isWasteful &&
    !inCycle &&
    labelOf(state, url) !== 0 &&
    isLinkedByName(state, url) &&
    isShortestOfName(state, url) &&
    !givesOneAnswer(state, url),
  penalty(state, link, { values }) {
    const { url, parent } = link;
    if (!parent || link.step) return 0;
    const isButton = roleOf(state, url) === Role.button;
    // In a list of changes, "diff" stands before the page's own link, and would be the first to show its text.
    const least = isButton && url.parameters.length > 1 && !url.dated ? PENALTY.button : 0;
    if (!state.isWasteful || (isPlain(url) && !isButton)) return least;
    const newTokens = values.newTokens(url, parent.url);
    const hasKnownId = countIds(url) > newTokens.filter(({ kind }) => kind === 'id').length;
    return hasKnownId ? PENALTY.revision : newTokens.length === 0 ? PENALTY.combination : least;
  },
  beforeFetch(state, link) {
    noteRequest(state, link);
    noteStep(state, link);
  },
  assess(state, page, host) {
    readLinks(state, page);
    noteNoindex(state, page);
    noteAnswer(state, page);
    noteCalendar(state, page, host);
    return learnFromPage(state, page, host);
  },
  credit(state, pageId, host) {
    if (state.forms.has(pageId)) state.sameAnswers.delete(state.forms.get(pageId));
    if (state.kindsOfPage.has(mix(pageId, 0))) state.countFetch('ledToNovel');
    for (let position = 0, id; (id = state.kindsOfPage.get(mix(pageId, position))); position++)
      addCredit(state, id, host);
  },
  idle(state, host) {
    const held = state.kinds.entries().filter(([, { holding }]) => holding);
    const { samples } = host.settings;
    const each = Math.min(samples, Math.floor((SAMPLE_FACTOR * samples) / held.length));
    for (const [id] of held) {
      const kind = state.editKind(id);
      kind.passes = Math.max(0, each - kind.sampled);
      kind.sampled += kind.passes;
      if (kind.passes > 0) host.outbox.release(groupOf(host, id), kind.passes);
    }
  },
  heldGroups: ({ kinds }, host) => kinds.entries().flatMap(([id, { holding }]) => (holding ? groupOf(host, id) : [])),
};
