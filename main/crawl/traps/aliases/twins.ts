import { addExample, announce, detectionId, openDossier } from '../dossier.ts';
import { hashText, mix } from '../hash.ts';
import { Fact } from '../memory/host-memory.ts';
import type { Approach, Objection, Scene } from '../scene.ts';
import { timesSeen } from '../views/view.ts';
import { hashTokens, pathOf, type Place, type Token } from '../url/place.ts';
import { idleScope, seemsIdle } from './evidence.ts';

/** Likely twins wait for other pages, which shows whether anything can be reached only through them. */
const TWIN_PENALTY = 32;
/** The address without any idle part is fetched anyway, until so many of its kind were repeats. */
const PLAIN_REPEATS = 40;

export const aliasGroup = ({ memory }: Scene, scope: number): string => `alias ${memory.name} ${scope}`;

/** Stands for all URLs that differ from this one in that token alone. */
export function twinKey(place: Place, token: Token): number {
  return mix(
    hashTokens(
      place,
      place.tokens.filter((other) => other !== token),
    ),
    hashText(token.slot),
  );
}

export interface Reduction {
  /** Stands for the URL without its idle tokens. */
  key: number;
  idle: { token: Token; scope: number }[];
}

export function reduce(scene: Scene, place: Place): Reduction {
  const candidates = scene.memory.aliases.size === 0 ? [] : place.tokens;
  const idle = candidates.flatMap((token) => {
    const scope = idleScope(scene, place, token);
    return scope === undefined ? [] : { token, scope };
  });
  return { key: hashTokens(place, tellingTokens(place, idle)), idle };
}

const tellingTokens = ({ tokens }: Place, idle: Reduction['idle']): Token[] =>
  tokens.filter((token) => !idle.some((part) => part.token === token));

const secondHashOf = (tokens: Token[]): number =>
  tokens.reduce((sum, { hash, valueHash }) => (sum + mix(valueHash, hash)) | 0, 0);

/** On a large host one hash in some thousands meets another's entry, which alone must not pass for a fetched twin. */
function isCorroborated({ memory }: Scene, place: Place, reduction: Reduction): boolean {
  const telling = tellingTokens(place, reduction.idle);
  return (
    telling.every((token) => timesSeen(memory, token) > 0) || memory.recall(Fact.claimCheck, secondHashOf(telling)) > 0
  );
}

function scopeOfFetchedTwin({ memory }: Scene, place: Place, { key, idle }: Reduction): number | undefined {
  const claimant = memory.recall(Fact.claim, key);
  const [first] = idle;
  if (claimant === place.id) return undefined;
  if (first)
    return claimant || (idle.length === 1 && memory.recall(Fact.twin, twinKey(place, first.token)))
      ? first.scope
      : undefined;
  const scope = claimant && memory.recall(Fact.cover, key);
  const evidence = memory.aliases.get(scope);
  return evidence?.holding && evidence.plainRepeats >= PLAIN_REPEATS ? scope : undefined;
}

/** Holds a URL that differs only in idle parts from one that has been fetched. */
export function judgeTwin(scene: Scene, { place, trail }: Approach): Objection | undefined {
  const { memory } = scene;
  if (memory.aliases.size === 0) return undefined;
  const reduction = reduce(scene, place);
  const scope = scopeOfFetchedTwin(scene, place, reduction);
  const evidence = scope === undefined ? undefined : memory.aliases.get(scope);
  if (scope === undefined || !evidence || !isCorroborated(scene, place, reduction)) return undefined;
  const kind = evidence.sort === 'token' ? 'session-token' : 'idle-parameter';
  memory.aliases.edit(scope, () => evidence).holding = true;
  evidence.dossier ||= hashText(kind === 'session-token' ? kind : `${kind} ${pathOf(place)[0]?.value ?? ''}`);
  const dossier = openDossier(scene, evidence.dossier, kind, trail?.from.key ?? null);
  const facts = { name: evidence.name, repeats: evidence.repeats };
  if (evidence.repeats > dossier.fetched) Object.assign(dossier, { fetched: evidence.repeats, evidence: facts });
  announce(scene, dossier, 'held', addExample(dossier, place.key));
  return {
    hold: {
      hold: true,
      reason: 'alias',
      evidence: facts,
      group: aliasGroup(scene, scope),
      detection: detectionId(memory, dossier.id),
    },
    gate: evidence,
  };
}

export function twinPenalty(scene: Scene, place: Place): number {
  if (scene.memory.aliases.size === 0) return 0;
  const telling = place.tokens.filter((token) => !seemsIdle(scene, place, token));
  const nothingNew = telling.every((token) => timesSeen(scene.memory, token) > 0);
  return telling.length < place.tokens.length && nothingNew ? TWIN_PENALTY : 0;
}

/** From now on its twins wait for this URL. */
export function claim(scene: Scene, place: Place): void {
  const { memory } = scene;
  const { key, idle } = reduce(scene, place);
  if (!memory.recall(Fact.claim, key)) memory.note(Fact.claim, key, place.id);
  if (!idle[0]) return;
  memory.note(Fact.cover, key, idle[0].scope);
  memory.note(Fact.claimCheck, secondHashOf(tellingTokens(place, idle)));
}
