import type { Output } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { UrlUpdate } from '../../model/batch.ts';
import { stateIn } from '../../model/snapshots.ts';
import { mergeSetup } from '../input/checks.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { revertConfig, revertRules } from './config-changes.ts';
import { hasRunSince, restorable, restoreUrls } from './earlier-values.ts';
import { findAction, forgetAction, MAX_UNDOABLE_ACTIONS, type ActionRecord } from './history.ts';
import { withdrawPage } from './requested-page.ts';
import { demoteRoots, dropUnlinked } from './roots.ts';
import { changeSharedBlacklist } from './shared-blacklist.ts';
import { waitForRows } from './wait-for-rows.ts';

async function recordOf(writer: CrawlWriter, id: number | undefined): Promise<ActionRecord> {
  const record = await findAction(writer, (action) => id === undefined || action.id === id);
  if (record) return record;
  throw id === undefined
    ? new CrawldeckError('nothing-to-undo')
    : new CrawldeckError('no-such-action', { id, max: MAX_UNDOABLE_ACTIONS });
}

/**
 * With the rules as they were and nothing fetched since, a restored verdict is exact. Reconciling would still queue
 * some, such as an address guard's, since it cannot tell whether they hold.
 */
async function keepingRestored(writer: CrawlWriter, record: ActionRecord): Promise<(update: UrlUpdate) => boolean> {
  if (writer.policy.digests.admission !== record.admission || (await hasRunSince(writer, record))) return () => true;
  const states = new Map(
    record.earlier.flatMap(({ values, ids }) =>
      stateIn(values) ? ids.map((id) => [id, stateIn(values)] as const) : [],
    ),
  );
  return ({ id, expectedState, blockedBy }) =>
    !expectedState || blockedBy !== undefined || states.get(id) !== expectedState;
}

/**
 * Reverses what one action changed, whatever came after it. Pages that were fetched meanwhile stay. Each step can be
 * repeated, and the action is forgotten last, so an undo that is cut short finishes when it is asked for again.
 */
export async function undoAction(context: ServiceContext, writer: CrawlWriter, id?: number): Promise<Output<'undo'>> {
  const record = await recordOf(writer, id);
  const { name, subject, at, changes } = record;
  const touches = (what: string): boolean => changes.some((change) => change.what === what);
  await writer.reload();
  const { roots, settings } = revertConfig(writer.policy.config, changes);
  // Throws before anything has changed if the earlier settings no longer work, as when their CA file is gone.
  if (touches('settings')) mergeSetup({ settings, access: writer.access }, {});
  const formerRoots = touches('roots') ? await demoteRoots(writer, roots) : [];

  let urls = 0;
  if (name === 'fetchPage') urls += await writer.runRowJob(() => withdrawPage(writer, record));
  else if (record.earlier.length > 0)
    urls += await writer.runRowJob(async () => restoreUrls(writer, await restorable(writer, record), at));
  await writer.edit((config) => revertConfig(config, changes));
  if (touches('sharedBlacklist'))
    await changeSharedBlacklist(context, writer, (rules) => revertRules('sharedBlacklist', rules, changes));
  if (formerRoots.length > 0) await writer.runRowJob(() => dropUnlinked(writer, formerRoots));

  const isWanted = await keepingRestored(writer, record);
  const beforeWrite = async (updates: UrlUpdate[]): Promise<UrlUpdate[]> => {
    const wanted = updates.filter(isWanted);
    urls += wanted.length;
    return wanted;
  };
  const complete = await waitForRows(context, writer, () => writer.reconcile(undefined, { beforeWrite }));
  await forgetAction(writer, record.id);
  // Erasing a page finds the log's mentions of it by the fact `url`.
  await writer.logAction('undo', { action: name, subject, ...(/^https?:\/\//.test(subject) && { url: subject }) });
  return { undone: { id: record.id, name, subject, at, changes, urls: record.urls }, urls, complete };
}
