import type { Detection } from '../../../../shared/rules.ts';
import type { Findings, Probe, ProbeResult } from './boundary.ts';

const noFindings = (): Findings => ({
  detections: [],
  release: [],
  probes: [],
  errorPages: [],
  emptyPages: [],
  nearCopies: [],
});

/** Collects the findings of all hosts until the engine takes them, and remembers who waits for which probe. */
export class Outbox {
  findings = noFindings();
  /** By id. A detection is described only when it is taken, since it may change many times before that. */
  readonly detections = new Map<string, () => Detection>();
  /** By tag. Not saved: a probe that a restart cut off is asked for again only if a later page calls for it. */
  readonly awaited = new Map<string, { hostname: string; receive: (result: ProbeResult) => void }>();

  /** Sends a group's held URLs back to be judged again: all of them, or `limit` as samples. */
  release(group: string, limit: number | null = null): void {
    if (!this.findings.release.some((earlier) => earlier.group === group && earlier.limit === null))
      this.findings.release.push({ group, limit });
  }

  probe(hostname: string, probe: Probe, receive: (result: ProbeResult) => void): void {
    if (this.awaited.has(probe.tag)) return;
    this.awaited.set(probe.tag, { hostname, receive });
    this.findings.probes.push(probe);
  }

  take(): Findings {
    const findings = { ...this.findings, detections: [...this.detections.values()].map((describe) => describe()) };
    this.detections.clear();
    this.findings = noFindings();
    return findings;
  }
}
