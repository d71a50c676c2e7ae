import type { Parking } from '../../model/records.ts';
import type { CrawlStore } from '../storage.ts';

export type ParkingTest = (host: string, parking: Parking) => boolean;

/** The parked hosts that pass the test, except those whose Retry-After has not passed. */
export async function hostsToTryAgain({ views }: CrawlStore, which: ParkingTest): Promise<string[]> {
  return (await views.parkedHosts())
    .filter(({ host, parking }) => (parking.until ?? 0) <= Date.now() && which(host, parking))
    .map(({ host }) => host);
}

/** For hosts that no engine is working on. */
export async function unparkInStore(store: CrawlStore, which: ParkingTest): Promise<void> {
  for (const host of await hostsToTryAgain(store, which)) {
    await store.frontier.clearWaits(host);
    await store.commit({ parking: { host, parking: null } });
  }
}

/** A new run tries again every host and URL that the last run had deferred. */
export async function clearForRun(store: CrawlStore): Promise<void> {
  await store.frontier.clearWaits();
  await unparkInStore(store, () => true);
}
