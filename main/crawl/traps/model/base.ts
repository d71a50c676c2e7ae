import type { TrapSettings } from '../../../../shared/trap-settings.ts';
import type { HostState, Tables } from '../state/tables.ts';
import type { Probe, ProbeResult } from './boundary.ts';
import type { Outbox } from './outbox.ts';

/** What all hosts of a crawl share. */
export interface CrawlContext {
  settings: TrapSettings;
  settingsHash: number;
  readonly outbox: Outbox;
}

/** A host's name, the settings, and the outbox to the engine. `HostModel` adds what has been learnt of it. */
export class HostBase {
  constructor(
    readonly name: string,
    readonly crawl: CrawlContext,
    protected readonly state: HostState,
  ) {}

  get settings(): TrapSettings {
    return this.crawl.settings;
  }

  get outbox(): Outbox {
    return this.crawl.outbox;
  }

  /** Names held URLs that are released together. The name is stored with each of them, so it must never change. */
  group(kind: string, id?: number): string {
    return id === undefined ? `${kind} ${this.name}` : `${kind} ${this.name} ${id}`;
  }

  /** Asks the engine for a request outside the frontier. Does nothing while a probe with this tag is under way. */
  probe(tag: string, url: string, purpose: Probe['purpose'], receive: (result: ProbeResult) => void): void {
    this.outbox.probe(this.name, { url, purpose, tag: `${this.name} ${tag}` }, receive);
  }

  isProbing(tag: string): boolean {
    return this.outbox.awaited.has(`${this.name} ${tag}`);
  }
}

/** One subject of the host's model, with tables of its own. `Needs` names the other parts that it uses. */
export abstract class ModelPart<Needs = unknown> {
  constructor(
    protected readonly host: HostBase & Needs,
    protected readonly tables: Tables,
  ) {}
}

/** Lets a few held URLs be fetched, to check that the hold is right. */
export interface SampleQuota {
  /** How many more may pass the hold, and how many samples have been spent. */
  passes: number;
  sampled: number;
}
