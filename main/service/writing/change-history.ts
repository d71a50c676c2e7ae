import { followsOtherRules, isOutdated, updateHistory } from '../../changes/history/update.ts';
import type { PartSettings } from '../../changes/parts.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import { textReader } from '../../crawl/engine/change-tracking.ts';
import type { BodyReader } from '../../crawl/read-result.ts';
import type { Store, StoreViews } from '../../store/interfaces/store.ts';

/** As after a kill, a migration, or an edit to the parts that are ignored. */
export async function isHistoryOutdated(views: StoreViews, settings: PartSettings): Promise<boolean> {
  return (await views.changeHistory.recrawls()).some((recrawl) => isOutdated(recrawl, settings));
}

export function bringHistoryUpToDate(store: Store, policy: Policy, reader: BodyReader): Promise<void> {
  const setup = { views: store.views, read: textReader(reader, policy.agent), write: store.commit };
  return updateHistory(setup, policy.settings);
}

/** Unlike `isHistoryOutdated`, it takes no notice of what a running recrawl has yet to compare. */
export async function followPartRules(store: Store, policy: Policy, reader: BodyReader): Promise<void> {
  const recrawls = await store.views.changeHistory.recrawls();
  if (recrawls.some((recrawl) => followsOtherRules(recrawl, policy.settings)))
    await bringHistoryUpToDate(store, policy, reader);
}

/** The operator's limit on versions. It waits for a run that has finished, when all that differs has been compared. */
export async function applyVersionLimit(store: Store, { settings: { keepVersions } }: Policy): Promise<void> {
  if (keepVersions !== null) await store.dropOldVersions(keepVersions);
}
