import { hashText, mix } from '../hash.ts';
import type { HostMemory } from '../memory/host-memory.ts';
import type { Scene } from '../scene.ts';
import { patternOfUrl } from '../url/patterns.ts';
import { INDEX_SLOT, type Place, type Token } from '../url/place.ts';
import { isMinted, slotId } from './minted.ts';

/** Repeats needed besides the different contents: few for a token, more where the values are few and may matter. */
const REPEATS = { token: 3, choice: 12, index: 40 };
/** On a site with too few pages to show different contents, so many repeats of a minted token do instead. */
const LONELY_REPEATS = 16;
/** Repeats that outweigh one case where the value did matter. */
const OUTWEIGH = { token: 4, choice: 50, index: Infinity };
const TOKEN_LENGTH = 8;
/** With fewer, only those values count as idle: `page=1` repeats a thread where `page=2` does not. */
export const MANY_VALUES = 3;

/** Whether one parameter or segment makes a difference, within some scope. */
export interface AliasEvidence {
  name: string;
  sort: keyof typeof REPEATS;
  minted?: boolean;
  /** The first few different contents that repeated across its values. */
  contents: number[];
  repeats: number;
  /** Times that another value brought another page. */
  differences: number;
  /** Those of them that showed the same page with a little more, which may turn out to be noise. */
  slight: number;
  /** The first few values that made no difference. */
  values: number[];
  /** The pages fetched before it counted have been filed again without the token. */
  refiled: boolean;
  /** Repeats since one last led to a page that paid. */
  run: number;
  /** Repeats at the address without it. */
  plainRepeats: number;
  holding: boolean;
  passes: number;
  sampled: number;
  dossier: number;
}

function sortOf({ slot, kind, value }: Token): AliasEvidence['sort'] {
  if (slot === INDEX_SLOT) return 'index';
  if (kind === 'date') return 'choice';
  return kind === 'id' || (value.length >= TOKEN_LENGTH && !/[%,+]|^[a-z]+[-_.][a-z._-]+$/.test(value))
    ? 'token'
    : 'choice';
}

/** A short segment is taken for idle only if it is minted: `/en/` and `/ko/` may well begin with the same pages. */
export function mayBeIdle(memory: HostMemory, place: Place, token: Token): boolean {
  if (!token.inPath || isMinted(memory, place, token)) return true;
  return sortOf(token) === 'token' && (token.kind !== 'word' || !/[-_.]/.test(token.value));
}

export function blankEvidence(memory: HostMemory, place: Place, token: Token): AliasEvidence {
  const minted = isMinted(memory, place, token);
  const name = token.slot === INDEX_SLOT ? token.value : token.inPath ? `/{id}/` : token.slot.replace(/=$/, '');
  return {
    name,
    sort: minted ? 'token' : sortOf(token),
    minted,
    contents: [],
    repeats: 0,
    differences: 0,
    slight: 0,
    values: [],
    refiled: false,
    run: 0,
    plainRepeats: 0,
    holding: false,
    passes: 0,
    sampled: 0,
    dossier: 0,
  };
}

/** A token is judged over the whole host; a choice such as `page` among the URLs that carry the same numbers. */
export function coarseScope(memory: HostMemory, place: Place, token: Token): number {
  return isMinted(memory, place, token) ? slotId(place, token) : (token.coarse ??= hashCoarseScope(place, token));
}

/** For a token, the pattern of the URL without it. For a choice, the words beside it, which may name the kind of page. */
export function fineScope({ memory }: Scene, place: Place, token: Token): number {
  if (isMinted(memory, place, token)) return mix((token.fine ??= hashFineScope(place, token)), 1);
  if (sortOf(token) !== 'choice') return (token.fine ??= hashFineScope(place, token));
  const names = (other: Token): boolean =>
    other !== token &&
    !other.inPath &&
    other.kind === 'word' &&
    place.pattern.includes(`${other.slot}=${other.value}`) &&
    !memory.aliases.get(coarseScope(memory, place, other))?.repeats;
  return mix(coarseScope(memory, place, token), place.tokens.find(names)?.hash ?? 0);
}

function hashCoarseScope(place: Place, token: Token): number {
  const sort = sortOf(token);
  // One name may stand for a story's number here and for a session there.
  const form = token.inPath ? token.value.length : token.shape === '{n}';
  if (sort === 'token') return hashText(`${token.slot} ${form}`);
  const numbered = place.tokens
    .filter((other) => other !== token && !other.inPath && other.kind !== 'word')
    .map(({ slot }) => slot);
  return hashText(`${token.slot} ${place.pattern.split('?')[0]} ${numbered.sort().join()}`);
}

/** A short value may also occur inside the words around it. */
function blankOut(text: string, { value }: Token): string {
  return text
    .split(/([/;=]|%2F)/)
    .map((part) => (part === value ? '0' : part))
    .join('');
}

function hashFineScope(place: Place, token: Token): number {
  const parameters = place.parameters.filter(([name, value]) =>
    value === null ? name !== token.value : name !== token.slot,
  );
  const attached = token.inPath || token.slot.startsWith(';');
  const segments = attached ? place.segments.map((segment) => blankOut(segment, token)) : place.segments;
  const routed = parameters.map(([name, value]): (typeof parameters)[number] => [
    name,
    token.inPath && value ? blankOut(value, token) : value,
  ]);
  return mix(hashText(patternOfUrl({ ...place, segments, parameters: routed })), hashText(`${token.slot} token`));
}

function uncontradicted({ sort, repeats, differences }: AliasEvidence): boolean {
  return differences === 0 || repeats >= differences * OUTWEIGH[sort];
}

export function provesIdle({ settings }: Scene, evidence: AliasEvidence): boolean {
  const { contents, minted, run, differences, sort } = evidence;
  if (contents.length < settings.aliasContents) return minted === true && run >= LONELY_REPEATS && differences === 0;
  return run >= REPEATS[sort] && uncontradicted(evidence);
}

/** It has begun to look idle. */
export function seemsIdle(scene: Scene, place: Place, token: Token): boolean {
  const { memory } = scene;
  const evidence = mayBeIdle(memory, place, token) ? memory.aliases.get(coarseScope(memory, place, token)) : undefined;
  if (!evidence || evidence.repeats < REPEATS.token || !uncontradicted(evidence)) return false;
  // A file's name may be as long as a token that stands at the same depth elsewhere.
  return !token.inPath || Boolean(memory.aliases.get(fineScope(scene, place, token))?.repeats);
}

/** A fresh session token does not make a fresh link. */
export function withoutIdle(scene: Scene, place: Place): Place {
  const matters = (token: Token): boolean =>
    !seemsIdle(scene, place, token) && idleScope(scene, place, token) === undefined;
  return { ...place, tokens: place.tokens.filter(matters) };
}

/** The scope whose evidence says that the token is idle here. The coarse one counts once the fine one has agreed. */
export function idleScope(scene: Scene, place: Place, token: Token): number | undefined {
  const { memory } = scene;
  const { aliases } = memory;
  if (!mayBeIdle(memory, place, token)) return undefined;
  const coarseId = coarseScope(memory, place, token);
  const coarse = aliases.get(coarseId);
  if (!coarse?.repeats) return undefined;
  if (coarse.sort === 'choice' && coarse.values.length < MANY_VALUES && !coarse.values.includes(token.hash))
    return undefined;
  const fineId = fineScope(scene, place, token);
  const fine = aliases.get(fineId);
  if (!fine?.run || !uncontradicted(fine)) return undefined;
  return provesIdle(scene, coarse) ? coarseId : provesIdle(scene, fine) ? fineId : undefined;
}

/** Pages with noise on them seemed to differ at every visit. */
export function forgiveTokens({ memory }: Scene): void {
  for (const [id, evidence] of memory.aliases.entries()) {
    const differences = evidence.sort === 'token' ? 0 : evidence.differences - evidence.slight;
    Object.assign(
      memory.aliases.edit(id, () => evidence),
      { differences, slight: 0 },
    );
  }
}
