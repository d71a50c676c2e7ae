import type { TrapSettings } from '../../../shared/trap-settings.ts';
import { NearCopies } from './copies/near-copies.ts';
import { reviewSuggestions } from './dossier.ts';
import { mix } from './hash.ts';
import { familyOf, judgeHost, observeHost } from './hosts.ts';
import { judgeFetch, judgeLink } from './judge.ts';
import { Memories } from './memory/memories.ts';
import type {
  Assessment,
  Candidate,
  Detectors,
  DetectorsSetup,
  Findings,
  Judgement,
  Observation,
  Probe,
  ProbeResult,
} from './model/boundary.ts';
import { observe } from './observe.ts';
import { Outbox } from './outbox.ts';
import { isOutdated, reconsider } from './reconsider.ts';
import type { Approach, Scene } from './scene.ts';
import { readTrail, type Trail } from './trail.ts';
import { placeOf } from './url/place.ts';
import { findView } from './views/view.ts';
import { takeSamples } from './yield/sampling.ts';

/** The gap is stretched once over half of a host's recent pages are copies, up to this factor when all are. */
export const MOST_SLOWDOWN = 4;

class CrawlDetectors implements Detectors {
  private readonly memories: Memories;
  private readonly outbox = new Outbox();
  private readonly nearCopies = new NearCopies();
  private settings: TrapSettings;
  private last: { lineage: string | null; trail: Trail | null } = { lineage: null, trail: null };

  constructor(private readonly setup: DetectorsSetup) {
    this.settings = setup.settings;
    this.memories = new Memories(setup.loadState);
  }

  async load(hostname: string): Promise<void> {
    for (const name of [hostname, familyOf(hostname)]) {
      if (name === undefined || (name === hostname && this.setup.holds?.(name) === false)) continue;
      await this.memories.load(name);
      this.keepUp(name);
    }
  }

  patternOf(key: string): string {
    return placeOf(key).pattern;
  }

  judgeLink(candidate: Candidate): Judgement {
    const approach = this.approachOf(candidate);
    if (this.setup.holds && !this.memories.peek(approach.place.hostname))
      return this.judgeHost(approach, candidate) ?? { hold: false, penalty: 0 };
    return this.judgeHost(approach, candidate) ?? judgeLink(this.scene(approach.place.hostname), approach);
  }

  judgeFetch(candidate: Candidate): Judgement {
    const approach = this.approachOf(candidate);
    return (
      this.judgeHost(approach, candidate) ??
      judgeFetch(this.scene(approach.place.hostname), approach, candidate.penalty)
    );
  }

  observe(observation: Observation): Assessment {
    const approach = this.approachOf(observation);
    const scene = this.scene(approach.place.hostname);
    const family = scene.memory.patterns.size === 0 ? familyOf(approach.place.hostname) : undefined;
    if (family && observation.page)
      observeHost(this.scene(family), observation.page.fingerprints.outline.reduce(mix, 0));
    return observe(scene, approach, observation, this.nearCopies);
  }

  probed(probe: Probe, result: ProbeResult): void {
    this.outbox.deliver(probe, result, (name) => this.memories.of(name));
  }

  hostIdle(hostname: string): void {
    if (!this.memories.peek(hostname)?.dossiers.size) return;
    const scene = this.scene(hostname);
    takeSamples(scene);
    reviewSuggestions(scene);
  }

  slowdown(hostname: string): number {
    const share = this.settings.slowdown ? (this.memories.peek(hostname)?.copyShare ?? 0) : 0;
    return 1 + (MOST_SLOWDOWN - 1) * Math.max(0, 2 * share - 1);
  }

  takeFindings(): Findings {
    return this.outbox.take();
  }

  takeState(): Map<string, Uint8Array> {
    return this.memories.save(this.outbox.waitingHosts());
  }

  forget(hostname: string): void {
    this.memories.forget(hostname);
  }

  configure(settings: TrapSettings): void {
    this.settings = settings;
    for (const name of this.memories.names()) this.keepUp(name);
  }

  private approachOf({ key, lineage }: Pick<Candidate, 'key' | 'lineage'>): Approach {
    const place = placeOf(key);
    // All links of a page come with the same lineage.
    if (lineage !== this.last.lineage) this.last = { lineage, trail: readTrail(lineage) };
    const trail = this.last.trail?.from.hostname === place.hostname ? this.last.trail : null;
    return { place, trail, view: trail && findView(this.memories.of(place.hostname), place, trail) };
  }

  private scene(name: string): Scene {
    const scene = { memory: this.memories.of(name), settings: this.settings, outbox: this.outbox };
    reconsider(scene);
    return scene;
  }

  private keepUp(name: string): void {
    const memory = this.memories.peek(name);
    if (memory?.dossiers.size && isOutdated(memory, this.settings)) this.scene(name);
  }

  private judgeHost({ place, trail }: Approach, { referrer }: Candidate): Judgement | undefined {
    const family = this.settings.endlessHosts && !trail ? familyOf(place.hostname) : undefined;
    return family === undefined ? undefined : judgeHost(this.scene(family), place, referrer)?.hold;
  }
}

export function createDetectors(setup: DetectorsSetup): Detectors {
  return new CrawlDetectors(setup);
}
