import type { TrapSettings } from '../../../shared/trap-settings.ts';
import { aliasGroup } from './aliases/twins.ts';
import { amend } from './dossier.ts';
import { cutOffGroup } from './endless-responses.ts';
import { spaceGroup } from './generated/trial.ts';
import { hashText } from './hash.ts';
import { familyGroup } from './hosts.ts';
import { Fact, type HostMemory } from './memory/host-memory.ts';
import type { Scene } from './scene.ts';
import { viewGroup } from './views/evidence.ts';
import { ceilingGroup } from './yield/judge.ts';
import { regionGroup } from './yield/regions.ts';

const marks = new WeakMap<object, number>();

function markOf(settings: TrapSettings): number {
  const mark = marks.get(settings) ?? hashText(JSON.stringify(Object.entries(settings).sort()));
  marks.set(settings, mark);
  return mark;
}

export function isOutdated(memory: HostMemory, settings: TrapSettings): boolean {
  return memory.recall(Fact.settings, 0) !== markOf(settings);
}

/** Under other settings, everything that is held is judged again. */
export function reconsider(scene: Scene): void {
  const { memory, outbox, settings } = scene;
  if (!isOutdated(memory, settings)) return;
  memory.note(Fact.settings, 0, markOf(settings));
  if (memory.dossiers.size === 0) return;
  const groups = [
    ...[spaceGroup, ceilingGroup, cutOffGroup, familyGroup].map((group) => group(scene)),
    ...memory.regions.entries().flatMap(([, { holding }]) => holding.map((id) => regionGroup(memory, id))),
    ...memory.views.entries().flatMap(([id, { holding }]) => (holding ? viewGroup(scene, id) : [])),
    ...memory.aliases.entries().flatMap(([id, { holding }]) => (holding ? aliasGroup(scene, id) : [])),
  ];
  for (const group of groups) outbox.release(group);
  for (const [id, { standing }] of memory.dossiers.entries())
    if (standing === 'held') amend(scene, id, { standing: 'released' });
}
