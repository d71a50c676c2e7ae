import { contentTypeOf } from '../../../page/format.ts';
import { validatorsIn } from '../../fetch/validators.ts';
import { hashText, mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Content, Scene, Visit } from '../scene.ts';
import { isParameter, placeOf, type Token } from '../url/place.ts';
import type { Bearing } from './bearing.ts';

/** A filtered list may put its filters into words. This many more are asked of it for each part of its address. */
const WORDS_PER_FILTER = 4;
export const MANY_CHOICES = 6;
const FEWEST_FILTERS = 3;
const RARITY = 3;
const MOST_RARE_FINDS = 24;
const LINKS_EXAMINED = 80;

/** What its links add to its own address, where they add or change just one thing. */
function choicesOf({ place, observation }: Visit): Token[] {
  const own = new Set(place.tokens.map(({ valueHash }) => valueHash));
  return (observation.page?.links ?? []).slice(0, LINKS_EXAMINED).flatMap(({ key }) => {
    const link = placeOf(key);
    const added = link.tokens.filter((token) =>
      token.kind === 'word' ? !own.has(token.valueHash) : !place.tokens.some(({ hash }) => hash === token.hash),
    );
    return added.length === 1 && link.tokens.length >= place.tokens.length ? added : [];
  });
}

const namesAmong = (choices: Token[]): number =>
  new Set(choices.filter(({ inPath }) => !inPath).map(({ slot }) => slot)).size;

/** Its links vary more parameters than a sorted pager's do. */
export const offersFilters = (visit: Visit): boolean => namesAmong(choicesOf(visit)) >= FEWEST_FILTERS;

function textPays({ settings }: Scene, visit: Visit, { fresh }: Content, { recombined }: Bearing): boolean {
  if (fresh.all < settings.payingWords) return false;
  const belowHeadings = fresh.all - fresh.headings;
  if (!recombined || belowHeadings >= settings.payingWords + WORDS_PER_FILTER * visit.place.tokens.length) return true;
  const choices = choicesOf(visit);
  const deeper = choices.filter(
    ({ inPath, slot }) => inPath && !visit.place.tokens.some((token) => token.slot === slot),
  );
  if (namesAmong(choices) >= 2 || deeper.length >= 3) return false;
  return choices.length < MANY_CHOICES || belowHeadings >= settings.payingWords;
}

/**
 * A page that differs from its kind only in figures pays if few of the barren pages before it lead to such a one,
 * as few days lead to an event. The limit ends a trap that has one on every tenth page.
 */
function isRareFind(
  { memory }: Scene,
  { place, trail, view, offspring }: Visit,
  content: Content,
  bearing: Bearing,
): boolean {
  const { vouched, dated, recombined, looping, pattern } = bearing;
  if (!trail || vouched || view || dated || recombined || looping || content.copyOf || content.author) return false;
  if (trail.from.patternId === place.patternId || offspring.some((link) => link.patternId === place.patternId))
    return false;
  const { fetched = 0, paid = 0 } = pattern ?? {};
  return paid < MOST_RARE_FINDS && (fetched + 1) * RARITY <= (memory.patterns.get(trail.from.patternId)?.fetched ?? 0);
}

/** A file pays, unless it is a barren page in another format, or an old file at the end of a circle. */
function filePays(
  { memory }: Scene,
  { place, trail, observation }: Visit,
  { looping, vouched, region }: Bearing,
): boolean {
  const validators = validatorsIn(observation.headers).join();
  const name = place.tokens.findLast(({ inPath }) => inPath)?.valueHash ?? 0;
  const isKnown = memory.count(Fact.file, mix(name, hashText(validators))) > 1;
  if (!trail || vouched) return true;
  if (looping && isKnown) return false;
  const sameNumbers = place.numbers.length > 0 && place.numbers.join() === trail.from.numbers.join();
  const choices = trail.from.tokens.filter(isParameter);
  const sameChoices =
    choices.length > 0 && choices.every((token) => place.tokens.some(({ hash }) => hash === token.hash));
  const exported = (sameNumbers || (place.dated && trail.dated)) && Boolean(region?.walk);
  return !sameChoices && !exported;
}

/** Plain text in a folder's listing is a file like any other, even where it has no words, as in a list of checksums. */
function isListedText({ place, trail, observation }: Visit): boolean {
  const folder = trail?.from.key ?? '';
  const isListed = folder.endsWith('/') && place.key.startsWith(folder) && !place.key.endsWith('/');
  return isListed && observation.page?.links.length === 0 && !/html|^$/i.test(contentTypeOf(observation) ?? '');
}

/** Whether a fetch brought text, an image or a file that the host had not shown before. */
export function pays(scene: Scene, visit: Visit, bearing: Bearing): boolean {
  const { status, failure, exactCopyOf } = visit.observation;
  if (status === null || status >= 300 || failure) return false;
  if (!visit.content) return filePays(scene, visit, bearing);
  if (exactCopyOf !== null) return false;
  if (textPays(scene, visit, visit.content, bearing) || isRareFind(scene, visit, visit.content, bearing)) return true;
  return isListedText(visit) && filePays(scene, visit, bearing);
}
