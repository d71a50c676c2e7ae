import { LRUCache } from 'lru-cache';
import { fork, type ChildProcess } from 'node:child_process';
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { packageFile } from '../../util/package-files.ts';
import { isLocalName } from './proxies.ts';
import type { Resolver } from './types.ts';

const MAX_CACHED_NAMES = 20_000;
const NAME_LIFETIME_MS = 5 * 60_000;
/** libuv gives half of its threads to look-ups. */
const LOOKUP_THREADS = 256;
const MAX_IDLE_MS = 30_000;

/**
 * Node.js runs two look-ups at a time, cannot cancel them, and waits for them before it exits. So a few names that take
 * ten seconds to fail would hold up every host. This asks the system's resolver from a process with many threads.
 */
class LookupProcess {
  private child: ChildProcess | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly waiting = new Map<string, ((addresses: LookupAddress[]) => void)[]>();

  lookUp(hostname: string): Promise<LookupAddress[]> {
    return new Promise((resolve) => {
      const others = this.waiting.get(hostname);
      this.waiting.set(hostname, [...(others ?? []), resolve]);
      clearTimeout(this.idleTimer);
      if (!others) (this.child ??= this.start()).send(hostname);
    });
  }

  private start(): ChildProcess {
    const child = fork(packageFile('dist', 'lookup-process.js'), {
      env: { ...process.env, UV_THREADPOOL_SIZE: String(LOOKUP_THREADS) },
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // Otherwise Ctrl+C would reach it too, and its unanswered names would count as failures.
      detached: process.platform !== 'win32',
    });
    const onEnd = (): void => {
      if (this.child !== child) return;
      this.child = undefined;
      for (const hostname of [...this.waiting.keys()]) this.answer(hostname, []);
    };
    child.on('message', (message) => this.answer(...(message as [string, LookupAddress[]])));
    child.on('error', onEnd).on('disconnect', onEnd).unref();
    child.channel?.unref();
    return child;
  }

  private answer(hostname: string, addresses: LookupAddress[]): void {
    for (const resolve of this.waiting.get(hostname) ?? []) resolve(addresses);
    this.waiting.delete(hostname);
    if (this.waiting.size === 0) this.idleTimer = setTimeout(() => this.stop(), MAX_IDLE_MS).unref();
  }

  private stop(): void {
    const { child } = this;
    this.child = undefined;
    if (child?.connected) child.disconnect();
  }
}

const lookupProcess = new LookupProcess();

export const systemResolver: Resolver = async (hostname) => {
  // Browsers keep these names on loopback, but not every system's resolver knows them.
  if (isLocalName(hostname)) return ['127.0.0.1', '::1'];
  // The packaged app cannot be run as plain Node.js. It starts with many threads of its own: see desktop/main.ts.
  const answers = await (process.versions.electron ? lookup(hostname, { all: true }) : lookupProcess.lookUp(hostname));
  return answers.toSorted((a, b) => a.family - b.family).map(({ address }) => address);
};

/** Simultaneous requests for one name share one look-up. A failure is the empty list, and is kept until `forget`. */
export class NameCache {
  private readonly answers = new LRUCache<string, Promise<string[]>>({ max: MAX_CACHED_NAMES, ttl: NAME_LIFETIME_MS });
  private readonly underWay = new Set<(addresses: string[]) => void>();

  constructor(private readonly resolver: Resolver) {}

  resolve(hostname: string): Promise<string[]> {
    const answer = this.answers.get(hostname) ?? this.ask(hostname);
    this.answers.set(hostname, answer, { noUpdateTTL: true });
    return answer;
  }

  forget(hostname: string): void {
    this.answers.delete(hostname);
  }

  /** Ends the wait for every look-up that is under way, as if it had failed. */
  abort(): void {
    for (const resolve of this.underWay) resolve([]);
  }

  private ask(hostname: string): Promise<string[]> {
    return new Promise((resolve) => {
      this.underWay.add(resolve);
      void this.resolver(hostname)
        .then(resolve, () => resolve([]))
        .finally(() => this.underWay.delete(resolve));
    });
  }
}
