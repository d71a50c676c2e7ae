import { isDeepStrictEqual } from 'node:util';
import type { Facts } from '../../../shared/codes/phrases.ts';
import type { TrapKind } from '../../../shared/codes/traps.ts';
import type { Detection } from '../../../shared/rules.ts';
import { parsePattern } from '../../url/pattern.ts';
import type { HostMemory } from './memory/host-memory.ts';
import type { Scene } from './scene.ts';
import { MOST_SAMPLES, suggestRule, type Suggestion } from './suggestion.ts';
import { patternCovering } from './url/patterns.ts';

const MOST_EXAMPLES = 16;

/** The file on one trap, from which its detection is made. */
export interface Dossier {
  id: number;
  kind: TrapKind;
  standing: Detection['standing'];
  /** Until then the operator has not been told. */
  reported: boolean;
  entry: string | null;
  /** URLs that it holds: the first few, then any that the pattern so far did not cover. */
  examples: string[];
  pattern: string;
  fetched: number;
  evidence: Facts;
  /** Rules to suggest in place of the pattern, provided that they take no real page. */
  hints: string[];
  /** Null once it is out of date. */
  suggestion: Suggestion | null;
}

export function detectionId(memory: HostMemory, id: number): string {
  return `${memory.name}#${id.toString(36)}`;
}

export function openDossier({ memory }: Scene, id: number, kind: TrapKind, entry: string | null): Dossier {
  const blank = (): Dossier => ({
    id,
    kind,
    standing: 'held',
    reported: false,
    entry,
    examples: [],
    pattern: '',
    fetched: 0,
    evidence: {},
    hints: [],
    suggestion: null,
  });
  return memory.dossiers.edit(id, blank);
}

/** Widens the pattern to take this URL. Returns whether anything changed. */
export function addExample(dossier: Dossier, key: string): boolean {
  const { examples } = dossier;
  if (examples.length >= MOST_EXAMPLES || examples.includes(key)) return false;
  if (examples.length >= MOST_SAMPLES && parsePattern(dossier.pattern)?.matches(key)) return false;
  examples.push(key);
  dossier.pattern = patternCovering(examples);
  dossier.suggestion = null;
  return true;
}

/** Tells the operator, unless there is nothing new to tell. */
export function announce(
  { memory, outbox }: Scene,
  dossier: Dossier,
  standing: Dossier['standing'],
  changed = false,
): void {
  if (!changed && dossier.reported && dossier.standing === standing) return;
  dossier.standing = standing;
  outbox.report(memory, dossier);
}

/** Changes a detection that the operator has been told of. */
export function amend({ memory, outbox }: Scene, id: number, change: Partial<Dossier>): void {
  const dossier = memory.dossiers.get(id);
  if (!dossier?.reported) return;
  outbox.report(
    memory,
    Object.assign(
      memory.dossiers.edit(id, () => dossier),
      change,
    ),
  );
}

/** Real pages may have been found since the rules were chosen. */
export function reviewSuggestions(scene: Scene): void {
  for (const [id, dossier] of scene.memory.dossiers.entries()) {
    const suggestion = dossier.reported ? suggestRule(scene.memory, dossier) : null;
    if (!isDeepStrictEqual(suggestion, dossier.suggestion)) amend(scene, id, { suggestion });
  }
}

export function toDetection(memory: HostMemory, dossier: Dossier): Detection {
  const { id, pattern, kind, standing, entry, examples, fetched, evidence } = dossier;
  const suggestion = (dossier.suggestion ??= suggestRule(memory, dossier));
  const host = memory.name.replace(/^\*\./, '');
  return {
    id: detectionId(memory, id),
    host,
    pattern,
    kind,
    standing,
    entry,
    samples: examples.slice(0, MOST_SAMPLES),
    fetched,
    evidence: { ...evidence },
    ...suggestion,
  };
}
