import type { BusyHost } from '../../store/interfaces/cluster.ts';

/** A handover costs a delay and a robots.txt request, so none is made while each worker has this much of its share. */
const TOLERANCE = 0.8;

interface Balance {
  /** How many of `free` to take. */
  wanted: number;
  free: string[];
  /** Hosts to hand over. */
  surplus: string[];
}

/** What one worker should do to even out the busy hosts. `leaving` are those that it is already handing over. */
export function balance(self: string, workers: string[], busyHosts: BusyHost[], leaving: ReadonlySet<string>): Balance {
  const loads = new Map(workers.map((worker) => [worker, 0]));
  for (const { owner } of busyHosts)
    if (owner !== null && loads.has(owner)) loads.set(owner, (loads.get(owner) ?? 0) + 1);
  const free = busyHosts.filter(({ owner }) => owner === null).map(({ host }) => host);
  const own = busyHosts.filter(({ host, owner }) => owner === self && !leaving.has(host)).map(({ host }) => host);
  const share = Math.ceil(busyHosts.length / Math.max(1, workers.length));
  loads.delete(self);
  const lightestLoad = Math.min(...loads.values());
  const uneven = lightestLoad < share * TOLERANCE && lightestLoad < own.length - 1;
  // With five hosts on four workers, two is a fair share, and yet one must go while a worker has none.
  const kept = own.length === share && free.length + leaving.size === 0 ? share - 1 : share;
  return { wanted: Math.max(0, share - own.length), free, surplus: uneven ? own.slice(kept) : [] };
}
