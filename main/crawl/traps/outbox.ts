import { toDetection, type Dossier } from './dossier.ts';
import type { HostMemory } from './memory/host-memory.ts';
import type { Findings, Probe, ProbeResult } from './model/boundary.ts';

/** Collects findings until the engine takes them, and remembers who waits for which probe. */
export class Outbox {
  private findings = noFindings();
  private readonly dossiers = new Map<Dossier, HostMemory>();
  /** Not saved: a probe that a restart cut off is asked for again. */
  private readonly awaited = new Map<string, { host: string; receive: (result: ProbeResult) => void }>();

  report(memory: HostMemory, dossier: Dossier): void {
    dossier.reported = true;
    this.dossiers.set(dossier, memory);
  }

  release(group: string, limit: number | null = null): void {
    if (!this.findings.release.some((earlier) => earlier.group === group && earlier.limit === null))
      this.findings.release.push({ group, limit });
  }

  errorPage(key: string): void {
    this.findings.errorPages.push(key);
  }

  nearCopy(key: string, of: string): void {
    this.findings.nearCopies.push({ key, of });
  }

  awaits(tag: string): boolean {
    return this.awaited.has(tag);
  }

  /** Does nothing while a probe with this tag is under way. */
  probe(memory: HostMemory, probe: Probe, receive: (result: ProbeResult) => void): void {
    if (this.awaits(probe.tag)) return;
    this.awaited.set(probe.tag, { host: memory.name, receive });
    this.findings.probes.push(probe);
  }

  /** The names of the memories that an answer is still to reach. */
  waitingHosts(): string[] {
    return [...this.awaited.values()].map(({ host }) => host);
  }

  deliver({ tag }: Probe, result: ProbeResult, touch: (host: string) => void): void {
    const waiting = this.awaited.get(tag);
    if (!waiting) return;
    this.awaited.delete(tag);
    touch(waiting.host);
    waiting.receive(result);
  }

  take(): Findings {
    const { findings } = this;
    for (const [dossier, memory] of this.dossiers) findings.detections.push(toDetection(memory, dossier));
    this.dossiers.clear();
    this.findings = noFindings();
    return findings;
  }
}

function noFindings(): Findings {
  return { detections: [], release: [], probes: [], errorPages: [], nearCopies: [] };
}
