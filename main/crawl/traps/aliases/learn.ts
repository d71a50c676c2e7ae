import { amend } from '../dossier.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import { hashTokens, isParameter, placeOf, tokensBeyond, type Place, type Token } from '../url/place.ts';
import {
  blankEvidence,
  coarseScope,
  fineScope,
  idleScope,
  MANY_VALUES,
  mayBeIdle,
  provesIdle,
  type AliasEvidence,
} from './evidence.ts';
import { noteListed, noteMinting } from './minted.ts';
import { aliasGroup, claim, reduce, twinKey } from './twins.ts';

const MOST_DIFFERENCES = 4;
/** When a token turns out idle, so many of the latest pages that may have it are filed again without it. */
const PAGES_REFILED = 2000;
/** Counters and dates that may differ between two showings of a page: a few of its own, and some for each entry of a list. */
const LOOSE_NUMBERS = { own: 4, perLink: 4 };

function update(
  scene: Scene,
  scope: number,
  create: () => AliasEvidence,
  change: (evidence: AliasEvidence) => void,
): AliasEvidence {
  const { memory, outbox } = scene;
  const evidence = memory.aliases.edit(scope, create);
  change(evidence);
  const isIdle = provesIdle(scene, evidence);
  if (!isIdle && evidence.holding) {
    evidence.holding = false;
    outbox.release(aliasGroup(scene, scope));
    amend(scene, evidence.dossier, { standing: 'released' });
  }
  return evidence;
}

/** Returns the evidence of the coarse scope. */
function record(scene: Scene, place: Place, token: Token, change: (evidence: AliasEvidence) => void): AliasEvidence {
  const { memory } = scene;
  const blank = (): AliasEvidence => blankEvidence(memory, place, token);
  const fine = update(scene, fineScope(scene, place, token), blank, change);
  const coarse = update(scene, coarseScope(memory, place, token), blank, change);
  const isNew = !fine.refiled || (coarse.values.length === MANY_VALUES && !coarse.refiled);
  if (isNew && idleScope(scene, place, token) !== undefined) {
    fine.refiled = true;
    coarse.refiled ||= coarse.values.length === MANY_VALUES;
    const sign = isParameter(token) ? token.slot : '';
    const bearers = memory.addresses.entries().filter(([, key]) => key.includes(sign));
    for (const [, key] of bearers.slice(-PAGES_REFILED)) claim(scene, placeOf(key));
  }
  return coarse;
}

/** The page that this one shows again: wholly, or with the same heading and own paragraph in other surroundings. */
function originalOf({ memory }: Scene, { place, observation }: Visit, content: Content): Place | undefined {
  const links = observation.page?.links.filter(({ chrome }) => !chrome).length ?? 0;
  const fewNumbers = content.fingerprints.numbers <= LOOSE_NUMBERS.own + LOOSE_NUMBERS.perLink * links;
  const resembles = fewNumbers && content.fresh.body === 0;
  const key = memory.addresses.get(content.copyOf || (resembles ? content.author : 0));
  return key === undefined || key === place.key ? undefined : placeOf(key);
}

/** Listings without text may be the same byte for byte, and yet each lead to the files below itself. */
function listsItsOwn({ place, offspring }: Visit, { author, fingerprints }: Content): boolean {
  if (author !== 0 || offspring.length === 0 || fingerprints.numbers > 0) return false;
  return offspring.every((link) => link.tokens.length > place.tokens.length && tokensBeyond(place, link).length === 0);
}

function noteDifferences(scene: Scene, { place }: Visit, content: Content): void {
  const { memory, settings } = scene;
  for (const token of place.tokens) {
    if (!mayBeIdle(memory, place, token)) continue;
    const key = twinKey(place, token);
    const earlier =
      memory.recall(Fact.twin, key) ||
      memory.recall(
        Fact.twin,
        hashTokens(
          place,
          place.tokens.filter((other) => other !== token),
        ),
      );
    memory.note(Fact.twin, key, content.identity);
    if (!earlier) continue;
    if (earlier !== content.identity || content.fresh.body >= settings.payingWords)
      record(scene, place, token, (evidence) => {
        evidence.differences++;
        evidence.slight += Number(content.author !== 0);
      });
  }
  memory.note(Fact.twin, hashTokens(place, place.tokens), content.identity);
}

/** Returns whether the difference between the two addresses is one that has been idle for other pages too. */
function noteRepeat(scene: Scene, place: Place, original: Place, { identity }: Content): boolean {
  const { memory, settings } = scene;
  const added = tokensBeyond(place, original);
  const dropped = tokensBeyond(original, place).filter(({ slot }) => !added.some((token) => token.slot === slot));
  const differing = [...added, ...dropped];
  if (differing.length > MOST_DIFFERENCES || dropped.some(({ inPath }) => inPath)) return false;
  if (!added.every((token) => mayBeIdle(memory, place, token))) return false;
  const count =
    (token: Token) =>
    (evidence: AliasEvidence): void => {
      const values = [token, ...original.tokens.filter(({ slot }) => slot === token.slot)].map(({ hash }) => hash);
      evidence.values = [...new Set([...evidence.values, ...values])].slice(0, MANY_VALUES);
      evidence.repeats++;
      evidence.run++;
      if (added.length === 0) evidence.plainRepeats++;
      if (evidence.contents.length < settings.aliasContents && !evidence.contents.includes(identity))
        evidence.contents.push(identity);
    };
  const [sole] = added;
  if (sole && differing.length === 1) {
    memory.note(Fact.coarseAlias, place.id, coarseScope(memory, place, sole));
    memory.note(Fact.fineAlias, place.id, fineScope(scene, place, sole));
  }
  const evidence = [
    ...added.map((token) => record(scene, place, token, count(token))),
    ...dropped.map((token) => record(scene, original, token, count(token))),
  ];
  return evidence.every(({ contents, differences }) => contents.length > 1 && differences === 0);
}

/** A URL that gave no page stands in for its twins only if it is gone, or has moved elsewhere. */
function observeNoPage(scene: Scene, { place, observation: { status, redirect } }: Visit): void {
  const { key } = reduce(scene, place);
  const settled =
    redirect === null
      ? status !== null && (status < 300 || status === 404 || status === 410)
      : reduce(scene, placeOf(redirect)).key !== key;
  if (!settled) scene.memory.note(Fact.claim, key, 0);
}

/** Its values have brought several pages that were wholly different, as the numbers of posts do. */
function hasNamedPages({ memory, settings }: Scene, place: Place, token: Token): boolean {
  const { differences = 0, slight = 0 } = memory.aliases.get(coarseScope(memory, place, token)) ?? {};
  return differences - slight >= settings.aliasContents;
}

/** Learns which tokens are idle. Returns the URL of the page that this one is an alias of, where that is sure. */
export function observeAlias(scene: Scene, visit: Visit): string | undefined {
  const { place, content, view } = visit;
  if (!content) return void observeNoPage(scene, visit);
  noteListed(scene.memory, visit);
  // Revisions and their comparisons resemble the page without being aliases of it.
  const isRevision =
    view?.pair || (view?.indirect && view.added.every(({ kind }) => kind === 'number') && content.author === view.base);
  const original = isRevision || listsItsOwn(visit, content) ? undefined : originalOf(scene, visit, content);
  const likeKey = scene.memory.addresses.get(content.copyOf || content.author);
  if (likeKey !== undefined)
    noteMinting(scene.memory, visit, placeOf(likeKey), (token) => hasNamedPages(scene, place, token));
  noteDifferences(scene, visit, content);
  const sure = original && noteRepeat(scene, place, original, content);
  claim(scene, place);
  const listsMore =
    content.fresh.all > 0 ||
    !place.tokens.some((token) => token.kind !== 'word' && original?.tokens.some(({ hash }) => hash === token.hash));
  return sure && !listsMore ? original.key : undefined;
}

/** A page that seemed a repeat has led to something new, as the later pages of a list do. */
export function creditAlias(scene: Scene, pageId: number): void {
  for (const fact of [Fact.fineAlias, Fact.coarseAlias]) {
    const scope = scene.memory.recall(fact, pageId);
    const evidence = scene.memory.aliases.get(scope);
    if (evidence && evidence.sort !== 'token')
      update(
        scene,
        scope,
        () => evidence,
        () => (evidence.run = 0),
      );
  }
}
