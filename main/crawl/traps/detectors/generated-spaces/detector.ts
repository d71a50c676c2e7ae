import { directionOf, formOf, Level, sharedLevels, spacesOf } from '../../features/spaces.ts';
import { hasToken } from '../../features/tokens.ts';
import { featuresOf, type UrlFeatures } from '../../features/url.ts';
import { flagThreshold } from '../../model/detections.ts';
import type { Hold, TrapDetector } from '../../model/detector.ts';
import type { HostModel } from '../../model/host.ts';
import { MIN_BRANCHES, observeGrowth } from './growth.ts';
import { State, type Space } from './space.ts';

/** The generator behind a script whose addresses have the form of both of these. */
function generatorByForm({ spaces, byForm }: State, from: UrlFeatures, to: UrlFeatures): Space | undefined {
  if (to.parameters.length === 0) return undefined;
  const form = formOf(to);
  const space = spaces.get(byForm.get(form));
  if (!space?.fixed?.every((hash) => hasToken(to, hash) && hasToken(from, hash)) || formOf(from) !== form)
    return undefined;
  // A random value is now and then all digits, but two in a row of another kind are the site's own pages.
  const samples = space.samples.map(featuresOf);
  const looksGenerated = ({ tokens }: UrlFeatures): boolean =>
    tokens.every(({ kind }, index) => samples.some((sample) => sample.tokens[index]?.kind === kind));
  return looksGenerated(from) || looksGenerated(to) ? space : undefined;
}

function holdGenerated({ key }: UrlFeatures, { detection, entry }: Space, host: HostModel): Hold {
  const record = host.detections.open(detection, 'generated-space', entry);
  if (host.detections.addExample(record, key)) host.detections.report(record, 'held', true);
  return { reason: 'generated', evidence: record.evidence, detection, group: host.group('generated') };
}

/** It has kept growing for long, and no probe has shown whether its pages are real. */
function isDoubtful(id: number, space: Space, level: number, { settings, detections }: HostModel): boolean {
  const isBroad = space.branches.length >= (level === Level.host ? MIN_BRANCHES.host : MIN_BRANCHES.other);
  return (isBroad && space.growing >= flagThreshold(settings)) || detections.records.get(id)?.kind === 'doubtful';
}

/** Flags a doubtful space, and holds it at the ceiling. */
function judgeDoubtful(id: number, space: Space, host: HostModel): Hold | undefined {
  const { detections, settings } = host;
  const { fetched, entry, detection } = space;
  const evidence = { ceiling: settings.ceiling };
  const record = detections.open(id, 'doubtful', entry, { fetched, evidence });
  for (const key of space.samples) detections.addExample(record, key);
  const held = fetched >= settings.ceiling && space.growing > 0;
  detections.report(record, held ? 'held' : 'flagged');
  return held ? { reason: 'ceiling', evidence, detection, group: host.group('ceiling') } : undefined;
}

/**
 * Holds a space that makes up a fresh page for any address.
 * It reads the `generatedSpaces` setting itself, since the flag and the ceiling apply without it.
 */
export const generatedSpaces: TrapDetector<State> = {
  name: 'generatedSpaces',
  initial: (tables) => new State(tables),
  observe: observeGrowth,
  judge(state, { url, parent }, host) {
    if (!parent || state.spaces.size === 0) return undefined;
    const isOn = host.settings.generatedSpaces;
    const generator = isOn && generatorByForm(state, parent.url, url);
    if (generator) return holdGenerated(url, generator, host);
    const levels = sharedLevels(url, parent.url);
    let isFlagged = false;
    for (const [level, id] of spacesOf(url).entries()) {
      const space = state.spaces.get(id);
      // Sharing any level below the host will do, since a generator's addresses may fall into several patterns.
      if (!space || !(levels & (level === Level.host ? 1 : ~1))) continue;
      if (isOn && space.stage === 'generated') {
        // A real section may lie within a generator's space. Its links go in a direction that the generator's never do.
        if (space.directions & directionOf(parent.url, url, level)) return holdGenerated(url, space, host);
      } else if (!isFlagged && isDoubtful(id, space, level, host)) {
        // Of the spaces that grow together, the operator is told only of the widest.
        isFlagged = true;
        const hold = judgeDoubtful(id, space, host);
        if (hold) return hold;
      }
    }
    return undefined;
  },
  heldGroups: (_, host) => [host.group('generated'), host.group('ceiling')],
};
