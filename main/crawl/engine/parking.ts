import type { Parking } from '../../model/records.ts';
import type { CrawlStore } from '../storage.ts';

export type ParkingTest = (host: string, parking: Parking) => boolean;

/** The parked hosts that pass the test, bar those that asked for a time that has not come. */
export async function hostsToTryAgain({ views }: CrawlStore, which: ParkingTest): Promise<string[]> {
  return (await views.parkedHosts())
    .filter(({ host, parking }) => (parking.until ?? 0) <= Date.now() && which(host, parking))
    .map(({ host }) => host);
}

/** For hosts that no engine has in hand. */
export async function unparkInStore(store: CrawlStore, which: ParkingTest): Promise<void> {
  for (const host of await hostsToTryAgain(store, which)) {
    await store.frontier.clearWaits(host);
    await store.commit({ parking: { host, parking: null } });
  }
}

/** Every run tries all that the last one had put off. */
export async function clearForRun(store: CrawlStore): Promise<void> {
  await store.frontier.clearWaits();
  await unparkInStore(store, () => true);
}
