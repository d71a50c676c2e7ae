import type { Content, Scene, Visit } from '../scene.ts';
import { placeOf, tokensBeyond } from '../url/place.ts';
import { timesSeen } from '../views/view.ts';
import type { Bearing } from './bearing.ts';

/** A filtered list may put its filters into words. This many more are asked of it for each part of its address. */
const WORDS_PER_FILTER = 4;
const LINKS_EXAMINED = 80;

/** It links to itself with one more or one other choice, under several names. */
function offersFilters({ place, observation }: Visit): boolean {
  const choices = (observation.page?.links ?? []).slice(0, LINKS_EXAMINED).flatMap(({ key }) => {
    const link = placeOf(key);
    const added = tokensBeyond(link, place);
    return added.length === 1 && link.tokens.length >= place.tokens.length ? added : [];
  });
  const names = new Set(choices.filter(({ inPath }) => !inPath).map(({ slot }) => slot));
  const deeper = choices.filter(({ inPath, slot }) => inPath && !place.tokens.some((token) => token.slot === slot));
  return names.size >= 2 || deeper.length >= 3;
}

function textPays({ settings }: Scene, visit: Visit, { fresh }: Content, { recombined }: Bearing): boolean {
  if (fresh.all < settings.payingWords) return false;
  const convincing = fresh.all - fresh.headings >= settings.payingWords + WORDS_PER_FILTER * visit.place.tokens.length;
  return convincing || !recombined || !offersFilters(visit);
}

/** A file pays, unless it is a barren page in another format, or an old file at the end of a circle. */
function filePays({ memory }: Scene, { place, trail }: Visit, { looping, vouched }: Bearing): boolean {
  if (!trail || vouched) return true;
  const name = place.tokens.findLast(({ inPath }) => inPath);
  if (looping && name && timesSeen(memory, name) > 0) return false;
  const sameNumbers = place.numbers.length > 0 && place.numbers.join() === trail.from.numbers.join();
  const sameAddress = place.parameters.length > 0 && trail.from.parameters.length > 0 && trail.from.tokens.every((token) => token.inPath || place.tokens.some(({ hash }) => hash === token.hash));
  return !sameAddress && !(sameNumbers && (trail.dated || place.parameters.length > 0));
}

/** Whether a fetch brought text, an image or a file that the host had not shown before. */
export function pays(scene: Scene, visit: Visit, bearing: Bearing): boolean {
  const { status, failure, exactCopyOf } = visit.observation;
  if (status === null || status >= 300 || failure) return false;
  if (!visit.content) return filePays(scene, visit, bearing);
  return exactCopyOf === null && textPays(scene, visit, visit.content, bearing);
}
