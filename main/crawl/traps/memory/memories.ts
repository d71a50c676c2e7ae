import type { DetectorsSetup } from '../model/boundary.ts';
import { HostMemory } from './host-memory.ts';

/** Past this, the hosts that have been quiet longest are put away. `load` brings them back. */
export const MEMORY_BYTES = 32 * 2 ** 20;
/** So are small ones past this many hosts: they are quick to bring back, and among so many their turn is far off. */
export const MOST_HOSTS = 500;
const SMALL_BYTES = 64 * 1024;
/** A host stays for this many saves after its last use, so that its state is in the store before it is asked for. */
const QUIET_SAVES = 3;

interface Resident {
  memory: HostMemory;
  bytes: number;
  lastUse: number;
}

/** The memories of the hosts in use. */
export class Memories {
  private readonly residents = new Map<string, Resident>();
  private readonly loading = new Map<string, Promise<void>>();
  private readonly used = new Set<Resident>();
  private saves = 0;
  private bytes = 0;

  constructor(private readonly loadState: DetectorsSetup['loadState']) {}

  async load(name: string): Promise<void> {
    const resident = this.residents.get(name);
    if (resident) return this.touch(resident);
    const loading = this.loading.get(name) ?? this.read(name).finally(() => this.loading.delete(name));
    this.loading.set(name, loading);
    return loading;
  }

  /** For use and change. */
  of(name: string): HostMemory {
    const resident = this.residents.get(name) ?? this.admit(new HostMemory(name));
    this.touch(resident);
    this.used.add(resident);
    return resident.memory;
  }

  peek(name: string): HostMemory | undefined {
    return this.residents.get(name)?.memory;
  }

  forget(name: string): void {
    this.bytes -= this.residents.get(name)?.bytes ?? 0;
    this.residents.delete(name);
  }

  names(): string[] {
    return [...this.residents.keys()];
  }

  /** The hosts named in `kept` stay in memory. */
  save(kept: string[]): Map<string, Uint8Array> {
    for (const resident of kept.flatMap((name) => this.residents.get(name) ?? [])) this.touch(resident);
    const blobs = new Map([...this.used].map(({ memory }) => memory.save()));
    for (const resident of this.used) this.weigh(resident);
    this.used.clear();
    this.saves++;
    for (const [name, resident] of this.residents) {
      const full = this.bytes > MEMORY_BYTES;
      if (this.saves - resident.lastUse <= QUIET_SAVES || (!full && this.residents.size <= MOST_HOSTS)) break;
      if (full || resident.bytes <= SMALL_BYTES) this.forget(name);
    }
    return blobs;
  }

  private async read(name: string): Promise<void> {
    const memory = new HostMemory(name);
    memory.restore(await this.loadState(`${name}/`));
    if (!this.residents.has(name)) this.admit(memory);
  }

  private admit(memory: HostMemory): Resident {
    const resident = { memory, bytes: 0, lastUse: this.saves };
    this.residents.set(memory.name, resident);
    this.weigh(resident);
    return resident;
  }

  private weigh(resident: Resident): void {
    this.bytes += resident.memory.bytes - resident.bytes;
    resident.bytes = resident.memory.bytes;
  }

  private touch(resident: Resident): void {
    if (resident.lastUse === this.saves) return;
    resident.lastUse = this.saves;
    this.residents.delete(resident.memory.name);
    this.residents.set(resident.memory.name, resident);
  }
}
