import { addExample, amend, announce, detectionId, openDossier } from '../dossier.ts';
import { hashText, mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Approach, Content, Objection, Scene, Visit } from '../scene.ts';
import type { Token } from '../url/place.ts';
import { findRegion, regionOfViews, settleRegion } from '../yield/regions.ts';
import { timesSeen, viewSlotId, type View } from './view.ts';

/** Fewer pages than this may share a template that only looks like their own text. */
const LEAST_SUBJECTS = 3;
/** Barren views that one paying view makes up for; more where it was mostly new. */
const CREDIT = { pair: 1, ordinary: 3, strong: 16, most: 32 };
/** So many fresh words pay, however much a view repeats. */
const ENOUGH_WORDS = 32;
const LANGUAGE_TAG = /^[a-z]{2}(?:[-_][a-z]{2,4})?$/i;
const SMALL_NUMBER = 3;
const MANY_NUMBERS = 6;
/** A page has a handful of views. More names than this below it are the files of a folder. */
const MOST_VIEW_NAMES = 24;

/** What adding one word, or any number under one name, has brought. */
export interface ViewEvidence {
  label: string;
  /** Barren views, less the credit for those that paid. */
  debt: number;
  subjects: number;
  fetched: number;
  /** Its views were plain copies, so that it may matter on a few pages only, as a language does. */
  copies: number;
  holding: boolean;
  /** The region whose detection tells of it, once it holds URLs. */
  region: number;
  passes: number;
  sampled: number;
}

export const viewGroup = ({ memory }: Scene, id: number): string => `view ${memory.name} ${id}`;

const exactId = (view: View, token: Token): number =>
  mix(token.kind === 'word' && !token.inPath ? view.basePattern : view.scope, token.hash);
const idOf = (view: View, token: Token): number =>
  token.kind === 'word' ? exactId(view, token) : mix(view.scope, hashText(`${token.slot} ${token.shape}`));

/** The number that a view adds, if it adds just that: `page=2`, `/page-2`. */
function soleNumberOf({ added: [token, ...more] }: View): number {
  return token?.kind === 'number' && more.length === 0 ? Number(/^\D*(\d+)\D*$/.exec(token.value)?.[1]) : NaN;
}

/** The first page under its number says nothing against the later ones, and a small number keeps its own record. */
function idsOf(view: View, token: Token, repeatsBase: boolean): number[] {
  const number = soleNumberOf(view);
  if (number <= 1 && repeatsBase) return [exactId(view, token)];
  return number <= SMALL_NUMBER ? [exactId(view, token), idOf(view, token)] : [idOf(view, token)];
}

function labelOf({ inPath, slot, shape }: Token): string {
  return inPath ? `/${shape}` : `${slot}=${shape}`;
}

function isCondemned({ settings }: Scene, { pair }: View, evidence: ViewEvidence | undefined): boolean {
  if (!evidence) return false;
  return (
    evidence.debt >= (evidence.subjects >= LEAST_SUBJECTS ? settings.viewRun : pair ? 2 * settings.viewRun : Infinity)
  );
}

/** Whether such views have been met on enough pages to be a feature of the site. */
export function isFamiliar({ memory }: Scene, view: View): boolean {
  return view.added.some((token) => {
    const evidence = memory.views.get(idOf(view, token));
    return evidence !== undefined && evidence.subjects >= LEAST_SUBJECTS && evidence.debt > 0;
  });
}

function condemningId(scene: Scene, view: View): number | undefined {
  const { memory } = scene;
  // With a name that is new to the host, it is more than a view.
  if (view.added.some((token) => token.inPath && token.kind === 'word' && timesSeen(memory, token) === 0))
    return undefined;
  const [first] = view.added;
  if (first && soleNumberOf(view) <= SMALL_NUMBER) {
    // `page=1` is an alias where `page=2` is not.
    const exact = exactId(view, first);
    if ((memory.views.get(exact)?.debt ?? 0) <= 0) return undefined;
    if (isCondemned(scene, view, memory.views.get(exact))) return exact;
  }
  return view.added.map((token) => idOf(view, token)).find((id) => isCondemned(scene, view, memory.views.get(id)));
}

export function judgeView(scene: Scene, { place, trail, view }: Approach): Objection | undefined {
  const { memory } = scene;
  const id = view ? condemningId(scene, view) : undefined;
  const evidence = id === undefined ? undefined : memory.views.get(id);
  if (!view || id === undefined || !evidence) return undefined;
  const region = regionOfViews(scene, view, trail?.from.key ?? null);
  Object.assign(
    memory.views.edit(id, () => evidence),
    { holding: true, region: region.id },
  );
  const dossier = openDossier(scene, region.dossier, 'views', region.entry);
  const facts = { added: evidence.label, barren: evidence.debt };
  if (!dossier.reported || dossier.kind === 'barren')
    Object.assign(dossier, { kind: 'views', fetched: region.fetched, evidence: facts });
  announce(scene, dossier, 'held', addExample(dossier, place.key));
  return {
    hold: {
      hold: true,
      reason: 'barren-view',
      evidence: facts,
      group: viewGroup(scene, id),
      detection: detectionId(memory, dossier.id),
    },
    gate: evidence,
  };
}

function credit(scene: Scene, id: number, evidence: ViewEvidence, amount: number): void {
  evidence.debt = Math.max(Math.min(evidence.debt, scene.settings.viewRun) - amount, -CREDIT.most);
  if (!evidence.holding) return;
  Object.assign(evidence, { holding: false, sampled: 0 });
  scene.outbox.release(viewGroup(scene, id));
  const region = findRegion(scene, evidence.region);
  const holdsHere = (other: ViewEvidence): boolean => other.holding && findRegion(scene, other.region) === region;
  if (region?.holding.length === 0 && !scene.memory.views.entries().some(([, other]) => holdsHere(other)))
    amend(scene, region.dossier, { standing: 'released' });
}

/** A page with a heading and text of its own pays like any other; a mere view must bring as much as it repeats. */
function paysAsView({ settings }: Scene, view: View, { fresh, repeated }: Content): boolean {
  const { pair, indirect } = view;
  // A thread's second page may repeat a long question above a short answer.
  const isSecondPage = !indirect && soleNumberOf(view) === 2;
  // A translation may leave long listings and tables as they are.
  const isTranslation = view.added.every(({ value }) => LANGUAGE_TAG.test(value));
  if ((isSecondPage || isTranslation) && fresh.body >= settings.payingWords) return true;
  if (pair && fresh.all < Math.max(2 * repeated, ENOUGH_WORDS) && fresh.headings === 0) return false;
  if (fresh.headings > 0 && fresh.body >= settings.payingWords && fresh.body * 4 >= repeated) return true;
  return fresh.all - fresh.headings >= Math.max(settings.payingWords, Math.min(repeated, ENOUGH_WORDS));
}

/** Untranslated files repeat from one language's folder to the next, but say little of what the folder's page says. */
function isFileOfFolder({ memory }: Scene, { scope, added }: View, content: Content | null): boolean {
  const [name, ...more] = added;
  if (!name?.inPath || name.kind !== 'word' || more.length > 0) return false;
  if (timesSeen(memory, name) === 0) memory.count(Fact.viewNames, scope);
  return memory.recall(Fact.viewNames, scope) > MOST_VIEW_NAMES && (!content || 4 * content.repeated < content.words);
}

/** Returns whether the page still counts as paying. */
export function observeView(scene: Scene, { place, view, trail, content, offspring }: Visit, paid: boolean): boolean {
  const { memory, settings } = scene;
  if (!view || !trail || isFileOfFolder(scene, view, content)) return paid;
  const pays = paid && (!content || paysAsView(scene, view, content));
  const isCopy = Boolean(content?.copyOf);
  const surely =
    (content?.repeated ?? 0) >= settings.payingWords ||
    (view.pair && (!isCopy || view.added.every((token) => timesSeen(memory, token) > 0)));
  // A table of figures has no words to pay with.
  if (!pays && !surely && !isCopy && offspring.length === 0 && (content?.fingerprints.numbers ?? 0) >= MANY_NUMBERS)
    return paid;
  // One notice for many posts, as for members only, says nothing against posts.
  const isNotice = isCopy && content?.copyOf !== view.base && content?.author !== view.base;
  const bringsNumber = view.added.some((token) => token.kind !== 'word' && timesSeen(memory, token) === 0);
  if (!pays && isNotice && bringsNumber && offspring.length === 0) return paid;
  const repeatsBase =
    content?.copyOf === view.base || (surely && content?.fresh.all === 0 && content.author === view.base);
  const strong = !content || content.fresh.all > 2 * content.repeated;
  const earned = view.pair ? CREDIT.pair : strong ? CREDIT.strong : CREDIT.ordinary;
  for (const token of view.added) {
    if (token.kind === 'word' && !token.inPath && content?.repeated)
      memory.note(Fact.viewSlot, viewSlotId(place, token));
    // An added number that repeats nothing is more likely a post of a board, perhaps one for members only.
    if (token.kind === 'word' ? pays && timesSeen(memory, token) === 0 : !pays && !surely) continue;
    for (const id of idsOf(view, token, repeatsBase)) {
      const evidence = memory.views.edit(id, () => ({
        label: labelOf(token),
        debt: 0,
        subjects: 0,
        fetched: 0,
        copies: 0,
        holding: false,
        region: 0,
        passes: 0,
        sampled: 0,
      }));
      const firstOfSubject = memory.count(Fact.viewed, mix(id, view.base)) === 1;
      evidence.subjects += Number(firstOfSubject);
      evidence.copies += Number(repeatsBase);
      // The first of its kind pays with its template.
      if (evidence.fetched++ > 0 && pays) credit(scene, id, evidence, earned);
      if (!pays && (surely || firstOfSubject)) evidence.debt++;
      if (!pays) memory.note(Fact.view, place.id, id);
    }
  }
  if (pays || !(view.pair || (view.indirect && surely) || isFamiliar(scene, view))) return paid;
  // A circle is a trap of its own, not one more view.
  if (!place.repeats && !trail.looping) settleRegion(scene, place, regionOfViews(scene, view, trail.from.key));
  return false;
}

/** A view that was barren itself has led to a page that paid. */
export function creditView(scene: Scene, pageId: number): void {
  const id = scene.memory.recall(Fact.view, pageId);
  const evidence = scene.memory.views.get(id);
  if (evidence)
    credit(
      scene,
      id,
      scene.memory.views.edit(id, () => evidence),
      1 + CREDIT.ordinary,
    );
}
