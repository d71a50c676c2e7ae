import { sectionOf } from '../generated/spaces.ts';
import { hashText, mix } from '../hash.ts';
import { Fact, type HostMemory } from '../memory/host-memory.ts';
import { INDEX_SLOT, type Place, type Token } from '../url/place.ts';
import { timesSeen, tokenId } from '../views/view.ts';

const LIST_SEPARATOR = /[,|+~]|%2C|%7C/;

/** Of a value such as `red,blue`: how many choices it lists, if each has been seen alone. */
function choicesIn(memory: HostMemory, token: Token): number {
  const choices = token.inPath ? [] : token.value.split(LIST_SEPARATOR);
  const known =
    choices.length > 1 && choices.every((value) => memory.recall(Fact.token, hashText(`${token.slot}=${value}`)));
  return known ? choices.length : 0;
}

/** The address is made of several parts, and every one has been seen in other URLs. */
export function isRecombined(memory: HostMemory, { tokens }: Place): boolean {
  let parameters = 0;
  let names = 0;
  for (const token of tokens) {
    const choices = choicesIn(memory, token);
    if (choices === 0 && timesSeen(memory, token) === 0 && !isKnownWord(memory, token)) return false;
    if (token.inPath) names += Number(token.shape !== '{n}');
    else if (token.slot !== INDEX_SLOT) parameters += choices || 1;
  }
  return parameters >= 2 || names >= 3;
}

/** Under any name, since filters may be numbered in the order of their choice: `f1=red&f2=small`. */
const isKnownWord = (memory: HostMemory, { inPath, kind, valueHash }: Token): boolean =>
  !inPath && kind === 'word' && memory.recall(Fact.word, valueHash) > 0;

export function noteTokens(memory: HostMemory, { tokens }: Place): void {
  for (const token of tokens) {
    memory.count(Fact.token, tokenId(token));
    if (!token.inPath && token.kind === 'word') memory.note(Fact.word, token.valueHash);
  }
}

/** Stands for one word of an address within its folder or script. */
export function choiceId(place: Place, token: Token): number {
  const within = token.inPath
    ? sectionOf(place)
    : place.tokens.reduce((hash, other) => (other.inPath ? mix(hash, other.hash) : hash), 0);
  return mix(within, tokenId(token));
}
