import type { ActionName } from '../../../shared/actions.ts';
import type { Remedy, RemedyKind } from '../../../shared/remedies.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Handlers } from '../input/handler-table.ts';
import { configWith, findRemedy, sharedBlacklistWith } from '../queries/remedy-edits.ts';
import type { Coordinator, ServiceContext } from '../runs/coordinator.ts';
import { ActionRecorder } from '../undo/recorder.ts';
import { requestPage } from '../undo/requested-page.ts';
import { rememberNewRoots } from '../undo/roots.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { coordinatorOf } from './coordinator-of.ts';

const ACTION_NAMES: Record<RemedyKind, ActionName> = {
  'fetch-page': 'fetchPage',
  retry: 'retry',
  unblock: 'unblock',
  release: 'unhold',
  'allow-trap': 'allow',
  'ignore-robots': 'ignoreRobots',
  'add-root': 'addRoot',
};

async function queuePage(
  recorder: ActionRecorder,
  coordinator: Coordinator,
  address: Address,
  overrule: boolean,
): Promise<void> {
  const { writer } = recorder;
  await writer.runRowJob(async () => {
    writer.run?.engine.forgetRobotsFailures();
    await requestPage(recorder, address, overrule);
    await coordinator.unpark(writer, (host) => host === hostnameOf(address.key));
    await recorder.save();
  });
}

async function changeRules(recorder: ActionRecorder, remedy: Remedy): Promise<void> {
  const shared = recorder.writer.policy.sharedBlacklist;
  if (remedy.kind === 'add-root') await rememberNewRoots(recorder, remedy.subjects);
  await recorder.edit((config) => configWith(remedy, config));
  if (sharedBlacklistWith(remedy, shared).length < shared.length)
    await recorder.editBlacklist('all', (rules) => sharedBlacklistWith(remedy, rules));
  await recorder.finish();
}

/** A crawl that was stopped or paused stays so: starting it would fetch all that it has queued. */
export async function goOnIfFinished(writer: CrawlWriter, coordinator: Coordinator): Promise<boolean> {
  if (await coordinator.isUnderWay(writer)) return false;
  const { views, frontier } = writer.store;
  if ((await views.notes()).phase !== 'finished' || (await frontier.hostsWithWork()).length === 0) return false;
  await coordinator.resume(writer);
  return true;
}

export function remedyHandlers(context: ServiceContext): Handlers<'applyRemedy'> {
  return {
    applyRemedy: (input) =>
      context.writers.command('applyRemedy', input, async (writer) => {
        const { crawl, url, kind } = input;
        const coordinator = coordinatorOf(context, crawl);
        await writer.reload();
        const { remedy, address } = await findRemedy({ views: writer.store.views, policy: writer.policy }, url, kind);
        const [name, subject] = [ACTION_NAMES[kind], remedy.subjects.join(', ')];
        const recorder = await ActionRecorder.begin(context, writer, name, subject);
        if (kind === 'fetch-page' || kind === 'retry')
          await queuePage(recorder, coordinator, address, kind !== 'retry');
        else await changeRules(recorder, remedy);
        await writer.logAction('remedy', { action: name, subject, url: address.href });
        return { action: recorder.action, started: await goOnIfFinished(writer, coordinator) };
      }),
  };
}
