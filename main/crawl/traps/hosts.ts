import { getDomain } from 'tldts';
import { REST } from '../../url/pattern.ts';
import { splitUrl } from '../../url/shapes.ts';
import { announce, detectionId, openDossier } from './dossier.ts';
import { hashText } from './hash.ts';
import { Fact } from './memory/host-memory.ts';
import type { ProbeResult } from './model/boundary.ts';
import type { Objection, Scene } from './scene.ts';
import { scramble } from './url/made-up.ts';
import type { Place } from './url/place.ts';

const MADE_UP_HOSTS = 3;
const MOST_EXAMPLES = 5;

/** The hosts of one registrable domain that were found through two or more of its other hosts. */
export interface Family {
  stage: 'watched' | 'endless' | 'cleared';
  hosts: number;
  /** Hosts in a row whose first page was that of another. */
  copies: number;
  holding: boolean;
}

/** The name of the memory that the hosts of a domain share. */
export function familyOf(hostname: string): string | undefined {
  const domain = getDomain(hostname);
  return domain && domain !== hostname ? `*.${domain}` : undefined;
}

export const familyGroup = ({ memory }: Scene): string => `hosts ${memory.name}`;

const editFamily = ({ memory }: Scene): Family =>
  memory.families.edit(0, () => ({ stage: 'watched', hosts: 0, copies: 0, holding: false }));

function release(scene: Scene, family: Family): void {
  family.holding = false;
  scene.outbox.release(familyGroup(scene));
}

function leadsToUnknownHosts({ memory }: Scene, madeUp: string, result: ProbeResult): boolean {
  if (result === 'not-allowed') return false;
  const targets = result.redirect === null ? (result.page?.links.map(({ key }) => key) ?? []) : [result.redirect];
  return targets.some((key) => {
    const { hostname } = splitUrl(key);
    return (
      hostname !== madeUp && familyOf(hostname) === memory.name && !memory.recall(Fact.generation, hashText(hostname))
    );
  });
}

function tryMadeUpHosts(scene: Scene, place: Place, attempt = 0): void {
  const [label = '', ...rest] = place.hostname.split('.');
  const hostname = [scramble(label, attempt).slice(0, 63).toLowerCase(), ...rest].join('.');
  const url = place.key.replace(place.hostname, hostname);
  scene.outbox.probe(scene.memory, { url, purpose: 'made-up-address', tag: familyGroup(scene) }, (result) => {
    const family = editFamily(scene);
    if (!leadsToUnknownHosts(scene, hostname, result)) release(scene, Object.assign(family, { stage: 'cleared' }));
    else if (attempt + 1 < MADE_UP_HOSTS) tryMadeUpHosts(scene, place, attempt + 1);
    else {
      family.stage = 'endless';
      announce(scene, fileFamily(scene, family, place, null), 'held', true);
    }
  });
}

function fileFamily(scene: Scene, family: Family, place: Place, entry: string | null): ReturnType<typeof openDossier> {
  const dossier = openDossier(scene, 0, 'endless-hosts', entry);
  if (dossier.examples.length < MOST_EXAMPLES && !dossier.examples.includes(place.key))
    dossier.examples.push(place.key);
  const hosts = dossier.examples.map((key) => splitUrl(key).host.split('.').slice(1));
  const parent = hosts.reduce((common, labels) =>
    common.slice(common.findIndex((_, start) => `.${labels.join('.')}`.endsWith(`.${common.slice(start).join('.')}`))),
  );
  return Object.assign(dossier, {
    pattern: `{any}.${parent.join('.')}/${REST}`,
    fetched: family.hosts,
    evidence: { hosts: family.hosts },
  });
}

/** The scene is the family's. A host counts once, when the first link to it is let through. */
export function judgeHost(scene: Scene, place: Place, referrer: string | null): Objection | undefined {
  const { memory, settings } = scene;
  const id = hashText(place.hostname);
  if (memory.recall(Fact.generation, id)) return undefined;
  const from = referrer === null ? '' : splitUrl(referrer).hostname;
  const generation = 1 + memory.recall(Fact.generation, hashText(from));
  const family = editFamily(scene);
  const copying = family.copies >= 2 * settings.hostRun;
  const trying = family.stage !== 'cleared' && settings.probes;
  const limit = trying || copying ? settings.hostRun : settings.ceiling;
  const held = generation > 1 && family.hosts >= limit;
  if (generation > 1 && (held || family.hosts >= Math.min(settings.flagAfter, settings.ceiling / 2))) {
    const dossier = fileFamily(scene, family, place, referrer);
    if (held && family.stage === 'watched' && trying) tryMadeUpHosts(scene, place);
    else announce(scene, dossier, held ? 'held' : 'flagged');
  }
  if (held) {
    family.holding = true;
    return {
      hold: {
        hold: true,
        reason: 'endless-hosts',
        evidence: { hosts: family.hosts },
        group: familyGroup(scene),
        detection: detectionId(memory, 0),
      },
    };
  }
  memory.note(Fact.generation, id, generation);
  family.hosts += Number(generation > 1);
  return undefined;
}

/** A host's first page shows whether it is one more copy of its siblings. */
export function observeHost(scene: Scene, digest: number): void {
  const family = editFamily(scene);
  const wasCopying = family.copies >= 2 * scene.settings.hostRun;
  family.copies = scene.memory.count(Fact.content, digest) > 1 ? family.copies + 1 : 0;
  if (wasCopying && family.copies === 0 && family.holding && family.stage === 'cleared') release(scene, family);
}
