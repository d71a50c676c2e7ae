import { observeAlias } from './aliases/learn.ts';
import { isMinted, slotId } from './aliases/minted.ts';
import { rememberContent, TEMPLATE, weighContent } from './content.ts';
import { observeErrorPage } from './copies/error-pages.ts';
import type { NearCopies } from './copies/near-copies.ts';
import { observeCutOff } from './endless-responses.ts';
import { observeGrowth } from './generated/growth.ts';
import { Fact } from './memory/host-memory.ts';
import type { Assessment, Observation } from './model/boundary.ts';
import type { Approach, Scene, Visit } from './scene.ts';
import { noteArticle } from './suggestion.ts';
import { writeTrail, type Trail } from './trail.ts';
import { placeOf, tokensBeyond } from './url/place.ts';
import { observeView } from './views/evidence.ts';
import { isCoincidence, subjectOf, timesSeen } from './views/view.ts';
import { accountBarren, accountPaid } from './yield/account.ts';
import { takeBearing, type Bearing } from './yield/bearing.ts';
import { noteTokens } from './yield/combinations.ts';
import { repeatsAncestor } from './yield/cycles.ts';
import { pays } from './yield/pay.ts';
import { noteStride } from './yield/strides.ts';

const MOST_OFFSPRING = 200;
/** The weight of the latest page in a host's share of copies. */
const COPY_SHARE_STEP = 1 / 16;

function visitOf(scene: Scene, approach: Approach, observation: Observation): Visit {
  const inside = `${approach.place.origin}/`;
  const offspring = [...observation.newLinks]
    .filter((key) => key.startsWith(inside))
    .slice(0, MOST_OFFSPRING)
    .map(placeOf);
  const content = observation.page && weighContent(scene, { ...approach, offspring }, observation.page.fingerprints);
  return { place: approach.place, trail: approach.trail, view: approach.view, observation, offspring, content };
}

/** A view hands on what it is a view of; any other page is its own subject. */
function subjectFor(
  { memory }: Scene,
  { place, trail, view, offspring }: Visit,
  paid: boolean,
): Pick<Trail, 'subject' | 'base' | 'basePattern'> {
  const staysView =
    !paid ||
    view?.pair ||
    view?.added.every((token) => token.kind === 'word' && (!token.inPath || timesSeen(memory, token) > 0));
  const { subject, base, basePattern } =
    view && trail && staysView
      ? { subject: trail.subject, base: view.base, basePattern: view.basePattern }
      : { subject: subjectOf(memory, place), base: place.id, basePattern: place.patternId };
  return { subject: isCoincidence(place, subject, offspring) ? 0 : subject, base, basePattern };
}

/** A pager's pages may read alike, as "No. 7" does, and still list entries that are new and of a kind that pays. */
function listsNewEntries({ memory }: Scene, { place, trail, offspring }: Visit): boolean {
  // A link that carries the counter on, as it would a session's number, may be an old page again.
  const counters = tokensBeyond(place, trail?.from ?? place).map((token) => slotId(place, token));
  return offspring.some(
    (link) =>
      link.patternId !== place.patternId &&
      (memory.patterns.get(link.patternId)?.paid ?? 0) > 0 &&
      link.tokens.every((token) => token.kind !== 'id' && !counters.includes(slotId(link, token))),
  );
}

/** A page named by a token differs from others only if its heading does: a counter would make any two differ. */
function isDistinct(scene: Scene, visit: Visit, { step, looping }: Bearing): boolean {
  const { memory } = scene;
  const { place, content } = visit;
  if (!content || (content.copyOf && !(step && !looping && listsNewEntries(scene, visit)))) return false;
  const hasToken = place.tokens.some((token) => token.kind === 'id' || isMinted(memory, place, token));
  return !hasToken || memory.count(Fact.heading, content.fingerprints.heading) === 1;
}

function exclusionOf(scene: Scene, visit: Visit, bearing: Bearing, nearCopies: NearCopies): Assessment['exclude'] {
  const { settings } = scene;
  const { content } = visit;
  const aliasOf = settings.aliases ? observeAlias(scene, visit) : undefined;
  if (!content) return null;
  if (settings.errorPages && observeErrorPage(scene, visit, content)) return { reason: 'soft-404' };
  const of = nearCopies.observe(scene, visit, content, bearing.recombined) ?? aliasOf;
  return of !== undefined && settings.nearCopies ? { reason: 'near-copy', of } : null;
}

/** A real page that has changed teaches nothing about traps; its links are followed like a root's. */
function observeRevisit(scene: Scene, visit: Visit): Assessment {
  const { content } = visit;
  const error = content !== null && scene.settings.errorPages && observeErrorPage(scene, visit, content);
  if (content) rememberContent(scene, visit, content, visit.place.id);
  return {
    isNovel: (content?.fresh.all ?? 0) >= scene.settings.payingWords,
    lineage: null,
    exclude: error ? { reason: 'soft-404' } : null,
  };
}

/** Lets every detector learn from one ended request. */
export function observe(
  scene: Scene,
  approach: Approach,
  observation: Observation,
  nearCopies: NearCopies,
): Assessment {
  const { memory, settings } = scene;
  const visit = visitOf(scene, approach, observation);
  if (observation.revisit && memory.recall(Fact.paid, approach.place.id)) return observeRevisit(scene, visit);
  const { place, trail, content } = visit;
  const isRoot = observation.depth === 0;
  const redirects = observation.redirect !== null && visit.offspring.length > 0;
  noteStride(memory, visit);
  const bearing = takeBearing(scene, approach);
  const exclude = exclusionOf(scene, visit, bearing, nearCopies);

  let paid = exclude?.reason !== 'soft-404' && pays(scene, visit, bearing);
  if (settings.views && !redirects) paid = observeView(scene, visit, paid);
  const distinct = isDistinct(scene, visit, bearing);
  const circles = settings.cycles && content !== null && repeatsAncestor(scene, visit, content);
  const staysInCircle = bearing.looping && (!distinct || Boolean(content?.author) || visit.offspring.length === 0);
  const looping = settings.cycles && !paid && (circles || place.repeats !== undefined || staysInCircle);
  const subject = subjectFor(scene, visit, paid);
  memory.note(Fact.pattern, place.id, place.patternId);
  if (paid || isRoot) accountPaid(scene, visit, bearing);
  const region = paid || isRoot ? undefined : accountBarren(scene, visit, bearing, looping);
  if (settings.endlessResponses) observeCutOff(scene, visit);
  observeGrowth(scene, visit, paid);

  noteArticle(memory, visit, bearing);
  noteTokens(memory, place);
  if (content) {
    rememberContent(scene, visit, content, isRoot ? TEMPLATE : subject.base);
    memory.copyShare +=
      COPY_SHARE_STEP * (Number(exclude !== null || observation.exactCopyOf !== null) - memory.copyShare);
  }
  const own: Trail = {
    subject: subject.subject,
    base: subject.base,
    basePattern: subject.basePattern,
    from: place,
    paid: paid || isRoot,
    distinct,
    // What it paid with may yet turn out to be noise.
    looping: looping || circles,
    walked: bearing.step,
    dated: place.dated || (bearing.step && (content?.fingerprints.dated ?? false)),
    region: region?.id ?? 0,
    indirect: (visit.view?.indirect ?? false) && subject.base !== place.id,
    unmasked: content && !content.masked && !isRoot ? content.fresh.all : 0,
  };
  // A redirect's target takes its place, and so gets the standing that it had.
  const handedOn = redirects ? { ...own, paid: bearing.vouched, distinct: trail?.distinct ?? false } : own;
  return { isNovel: paid, lineage: writeTrail(handedOn), exclude };
}
