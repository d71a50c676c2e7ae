import { Journal } from './journal.ts';
import { HostState } from './tables.ts';

/** Past this, the hosts that have been quiet longest are unloaded. `load` brings them back. */
export const MAX_CACHE_BYTES = 32 * 2 ** 20;
/** So are small hosts past this many: they are quick to load, and among so many their next request is far off. */
export const MAX_HOSTS = 500;
const SMALL_HOST_BYTES = 64 * 1024;
/** A host stays for this many saves after its last use, so that its state is in the store before it is asked for. */
const MIN_QUIET_SAVES = 3;

interface Entry<Host> {
  name: string;
  host: Host;
  state: HostState;
  journal: Journal;
  bytes: number;
  /** The number of saves at its last use. */
  lastUse: number;
}

/** An LRU cache of the hosts in use, which loads and saves their state. */
export class HostCache<Host> {
  private readonly entries = new Map<string, Entry<Host>>();
  private readonly loading = new Map<string, Promise<void>>();
  private readonly changed = new Set<Entry<Host>>();
  private saves = 0;
  private bytes = 0;

  constructor(
    private readonly loadState: (prefix: string) => Promise<Map<string, Uint8Array>>,
    private readonly createHost: (name: string, state: HostState) => Host,
  ) {}

  async load(name: string): Promise<void> {
    const entry = this.entries.get(name);
    if (entry) return this.touch(entry);
    const loading = this.loading.get(name) ?? this.read(name).finally(() => this.loading.delete(name));
    this.loading.set(name, loading);
    return loading;
  }

  /** The host, to be changed now. One that was not loaded starts empty. */
  edit(name: string): Host {
    const entry = this.entries.get(name) ?? this.add(name);
    this.touch(entry);
    this.changed.add(entry);
    return entry.host;
  }

  peek(name: string): Host | undefined {
    return this.entries.get(name)?.host;
  }

  forget(name: string): void {
    this.bytes -= this.entries.get(name)?.bytes ?? 0;
    this.entries.delete(name);
  }

  names(): string[] {
    return [...this.entries.keys()];
  }

  /** Returns the blobs of the hosts that changed, and unloads quiet hosts other than those in `kept`. */
  save(kept: string[]): Map<string, Uint8Array> {
    for (const entry of kept.flatMap((name) => this.entries.get(name) ?? [])) this.touch(entry);
    const blobs = new Map([...this.changed].map(({ journal }) => journal.save()));
    for (const entry of this.changed) this.measure(entry);
    this.changed.clear();
    this.saves++;
    for (const { name, lastUse, bytes } of this.entries.values()) {
      const full = this.bytes > MAX_CACHE_BYTES;
      if (this.saves - lastUse <= MIN_QUIET_SAVES || (!full && this.entries.size <= MAX_HOSTS)) break;
      if (full || bytes <= SMALL_HOST_BYTES) this.forget(name);
    }
    return blobs;
  }

  private async read(name: string): Promise<void> {
    const blobs = await this.loadState(`${name}/`);
    if (!this.entries.has(name)) this.add(name, blobs);
  }

  private add(name: string, blobs?: Map<string, Uint8Array>): Entry<Host> {
    const state = new HostState();
    // The host declares its tables first, so that there is something to restore into.
    const host = this.createHost(name, state);
    const entry = { name, host, state, journal: new Journal(name, state), bytes: 0, lastUse: this.saves };
    if (blobs) entry.journal.restore(blobs);
    this.entries.set(name, entry);
    this.measure(entry);
    return entry;
  }

  private measure(entry: Entry<Host>): void {
    const { bytes } = entry.state;
    this.bytes += bytes - entry.bytes;
    entry.bytes = bytes;
  }

  private touch(entry: Entry<Host>): void {
    if (entry.lastUse === this.saves) return;
    entry.lastUse = this.saves;
    this.entries.delete(entry.name);
    this.entries.set(entry.name, entry);
  }
}
