import { sectionOf } from '../generated/spaces.ts';
import { hashText, mix } from '../hash.ts';
import { Fact, type HostMemory } from '../memory/host-memory.ts';
import { isParameter, pathOf, type Place, type Token } from '../url/place.ts';
import { scriptOf, timesSeen, tokenId } from '../views/view.ts';

const LIST_SEPARATOR = /[,|+~]|%2C|%7C/;
const MOST_ROUTERS = 2;

/** Of a value such as `red,blue`: how many choices it lists, if each has been seen alone. */
function choicesIn(memory: HostMemory, token: Token): number {
  const choices = token.inPath ? [] : token.value.split(LIST_SEPARATOR);
  const known =
    choices.length > 1 && choices.every((value) => memory.recall(Fact.token, hashText(`${token.slot}=${value}`)));
  return known ? choices.length : 0;
}

function numberingOf(place: Place, router: Token | undefined): number {
  return mix(pathOf(place)[0]?.hash ?? 0, router?.hash ?? 0);
}

/** The word that names a section behind one script, as in `?mod=news&k=7`. Filters take turns in the lead instead. */
function routerOf(memory: HostMemory, place: Place): Token | undefined {
  const leader = place.tokens.find(isParameter);
  return leader?.kind === 'word' && memory.recall(Fact.leaders, scriptOf(place)) <= MOST_ROUTERS ? leader : undefined;
}

function noteLeader(memory: HostMemory, place: Place): void {
  const leader = place.tokens.find(isParameter);
  if (!leader) return;
  const script = scriptOf(place);
  const name = mix(script, hashText(leader.slot));
  if (!memory.recall(Fact.leaders, name)) memory.count(Fact.leaders, script);
  memory.note(Fact.leaders, name);
}

/** The address is made of several parts, and every one has been seen in other URLs. */
export function isRecombined(memory: HostMemory, place: Place): boolean {
  let parameters = 0;
  for (const token of place.tokens) {
    const choices = choicesIn(memory, token);
    if (choices === 0 && timesSeen(memory, token) === 0 && !isKnownWord(memory, token)) return false;
    if (isParameter(token)) parameters += choices || 1;
  }
  if (parameters < 2 && pathOf(place).filter(({ shape }) => shape !== '{n}').length < 3) return false;
  // Every section counts from 1, so a number says nothing outside its own.
  const section = numberingOf(place, routerOf(memory, place));
  return place.tokens.every(
    (token) => token.shape !== '{n}' || memory.recall(Fact.sectionNumber, mix(section, tokenId(token))),
  );
}

/** Under any name, since filters may be numbered in the order of their choice: `f1=red&f2=small`. */
const isKnownWord = (memory: HostMemory, { inPath, kind, valueHash }: Token): boolean =>
  !inPath && kind === 'word' && memory.recall(Fact.word, valueHash) > 0;

export function noteTokens(memory: HostMemory, place: Place): void {
  noteLeader(memory, place);
  const section = numberingOf(place, routerOf(memory, place));
  for (const token of place.tokens) {
    memory.count(Fact.token, tokenId(token));
    if (token.shape === '{n}') memory.note(Fact.sectionNumber, mix(section, tokenId(token)));
    if (!token.inPath && token.kind === 'word') memory.note(Fact.word, token.valueHash);
  }
}

/** Stands for one word of an address within its folder or script, or for a numbered filter within its section. */
export function choiceId(memory: HostMemory, place: Place, token: Token): number {
  if (token.kind === 'number')
    return mix(mix(scriptOf(place), routerOf(memory, place)?.hash ?? 0), hashText(token.slot));
  return mix(token.inPath ? sectionOf(place) : scriptOf(place), tokenId(token));
}
