// After the last capture: gives each URL that the archive does not hold a verdict that says so.
import { isReason } from '../../shared/codes/reasons.ts';
import { scanUrls } from '../crawl/admission/reconcile.ts';
import type { UrlUpdate } from '../model/batch.ts';
import type { ScannedUrl, Verdict } from '../model/records.ts';
import { isRobotsFile } from './capture.ts';
import type { Catalog } from './catalog.ts';
import type { Loader } from './loader.ts';
import type { ImportStore } from './storage.ts';

const NOT_ARCHIVED: Verdict = { state: 'queued', reason: 'not-archived' };

function updateOf({ id, key, state, reason }: ScannedUrl, catalog: Catalog): UrlUpdate | [] {
  const stated = catalog.verdicts.get(key);
  const isUnfetched = state === 'queued' || state === 'held' || state === 'skipped';
  if (stated && isReason(stated.reason) && stated.reason !== reason && (isUnfetched || stated.state === 'fetched'))
    return { id, verdict: { state: stated.state, reason: stated.reason, evidence: stated.evidence } };
  return state === 'queued' ? { id, verdict: NOT_ARCHIVED } : [];
}

export async function settleUrls(store: ImportStore, catalog: Catalog, loader: Loader): Promise<void> {
  // A copy goes back into the queue when its original changes, to be judged anew. Its last capture is at hand.
  for await (const urls of scanUrls(store.views, ['queued'])) {
    const latest = urls.flatMap(({ key }) => catalog.get([...catalog.ordersOf(key)].at(-1)) ?? []);
    await loader.commit(
      latest.filter((capture) => !isRobotsFile(capture)).flatMap((one) => catalog.resolve(one) ?? []),
    );
  }
  const states = catalog.crawls.length > 0 ? null : (['queued'] as const);
  for await (const urls of scanUrls(store.views, states))
    await store.commit({ updates: urls.flatMap((url) => updateOf(url, catalog)) });
}
