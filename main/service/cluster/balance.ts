import type { Queue } from '../../store/cluster.ts';

/** A handover costs a request for robots.txt and a gap, so a worker may have this much less than its share. */
const TOLERANCE = 0.8;

export interface Balance {
  /** How many of `free` to take. */
  wanted: number;
  free: string[];
  /** Hosts to hand over. */
  surplus: string[];
}

/** What one worker does to even out the busy hosts. Each works this out by itself; `leaving` are on their way already. */
export function balance(self: string, workers: string[], queues: Queue[], leaving: ReadonlySet<string>): Balance {
  const loads = new Map(workers.map((worker) => [worker, 0]));
  for (const { owner } of queues) if (owner !== null && loads.has(owner)) loads.set(owner, (loads.get(owner) ?? 0) + 1);
  const free = queues.filter(({ owner }) => owner === null).map(({ host }) => host);
  const own = queues.filter(({ host, owner }) => owner === self && !leaving.has(host)).map(({ host }) => host);
  const share = Math.ceil(queues.length / Math.max(1, workers.length));
  loads.delete(self);
  const least = Math.min(...loads.values());
  const uneven = least < share * TOLERANCE && least < own.length - 1;
  // With five hosts on four workers, two is a fair share, and yet one must go while a worker has none.
  const kept = own.length === share && free.length + leaving.size === 0 ? share - 1 : share;
  return { wanted: Math.max(0, share - own.length), free, surplus: uneven ? own.slice(kept) : [] };
}
