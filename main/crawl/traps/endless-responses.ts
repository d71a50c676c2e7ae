import { addExample, announce, detectionId, openDossier, type Dossier } from './dossier.ts';
import { hashText } from './hash.ts';
import type { Approach, Objection, Scene, Visit } from './scene.ts';
import { editPattern } from './yield/regions.ts';

const DOSSIER = hashText('endless-response');

export const cutOffGroup = ({ memory }: Scene): string => `cut-off ${memory.name}`;

function file(scene: Scene, { place, trail }: Approach): Dossier {
  const dossier = openDossier(scene, DOSSIER, 'endless-response', trail?.from.key ?? null);
  addExample(dossier, place.key);
  return dossier;
}

/** A server that never answers at all is slow, not endless. */
export function observeCutOff(scene: Scene, visit: Visit): void {
  const { failure, status } = visit.observation;
  if (failure !== 'too-large' && !(failure === 'timeout' && status !== null)) return;
  editPattern(scene, visit.place.patternId).cutOff++;
  const dossier = file(scene, visit);
  dossier.evidence = { answers: ++dossier.fetched };
  announce(scene, dossier, dossier.reported ? dossier.standing : 'flagged', true);
}

/** Holds a pattern that has never given anything but answers that had to be cut off. */
export function judgeCutOff(scene: Scene, approach: Approach): Objection | undefined {
  const { memory, settings } = scene;
  const pattern = memory.patterns.get(approach.place.patternId);
  if (!pattern || pattern.cutOff < settings.cutOffRun || pattern.cutOff < pattern.fetched) return undefined;
  announce(scene, file(scene, approach), 'held');
  return {
    hold: {
      hold: true,
      reason: 'endless-response',
      evidence: { answers: pattern.cutOff },
      group: cutOffGroup(scene),
      detection: detectionId(memory, DOSSIER),
    },
  };
}
