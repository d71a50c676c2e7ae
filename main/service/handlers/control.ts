import type { CheckedInput } from '../../../shared/commands.ts';
import { CrawldeckError, fromReply } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import { oftenChangedFirst, quickStarts } from '../../crawl/quick/plan.ts';
import {
  RETRY_STATES,
  retryUpdate,
  shutOutByRobots,
  urlsToRevisit,
  urlsToRevisitQuickly,
} from '../../crawl/revisits.ts';
import { compileRule } from '../../crawl/rules/rule.ts';
import { checkSignInsReadable } from '../../crawl/sign-in/encryption.ts';
import type { CrawlLocation } from '../../store/crawl-location.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { Coordinator, ServiceContext } from '../runs/coordinator.ts';
import { ActionRecorder } from '../undo/recorder.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { forwardToWriter } from '../writing/writer-channel.ts';
import { coordinatorOf } from './coordinator-of.ts';
import { applyChange } from './setup.ts';

async function queueRecrawl(writer: CrawlWriter, quick: boolean): Promise<void> {
  await writer.reconcile();
  const { views, frontier, lookups } = writer.store;
  const { recrawls } = await views.notes();
  const recrawl = { startedAt: Date.now(), quick, lastUrlId: await views.lastUrlId() };
  const urls = await frontier.queueRevisits(
    quick
      ? urlsToRevisitQuickly(await quickStarts(views, recrawl.startedAt))
      : urlsToRevisit(writer.policy.settings, recrawl.startedAt),
  );
  const roots = await lookups.known((await views.roots()).map(({ key }) => key));
  for (const selection of shutOutByRobots(roots)) await frontier.requeue(selection);
  await frontier.requeue({ states: ['skipped'], reasons: ['no-sitemap'] });
  await writer.write({
    updates: quick ? [] : await oftenChangedFirst(views, recrawl.startedAt),
    notes: { recrawls: recrawls + 1, recrawl },
    log: [{ kind: 'operator', code: quick ? 'quick-recrawl' : 'recrawl', facts: { urls } }],
  });
}

/** Queues the failed URLs that the rule matches, and unparks the hosts that have any URL that it matches. */
async function retryFailures(
  recorder: ActionRecorder,
  coordinator: Coordinator,
  text: string | undefined,
): Promise<number> {
  const { writer } = recorder;
  const rule = text === undefined ? null : compileRule(text);
  const anyParked = (await writer.store.views.parkedHosts()).length > 0;
  const hosts = new Set<string>();
  let urls = 0;
  await writer.runRowJob(async () => {
    writer.run?.engine.forgetRobotsFailures();
    // The URLs of a parked host are still queued.
    await writer.updateUrls(
      anyParked ? [...RETRY_STATES, 'queued'] : RETRY_STATES,
      (url) => {
        if (rule && !rule.matches(url)) return undefined;
        const update = retryUpdate(url);
        if (update || url.state !== 'skipped') hosts.add(hostnameOf(url.key));
        if (update) urls++;
        return update;
      },
      recorder.beforeWrite,
    );
    await coordinator.unpark(writer, (host) => hosts.has(host));
    await writer.logAction('retry', { urls });
  });
  return urls;
}

/** If another process is crawling the folder, this one may only end its pause. */
async function forwardResume(
  location: CrawlLocation,
  name: 'resume' | 'recrawl',
  input: CheckedInput<'resume'>,
): Promise<{ value: Status } | null> {
  const status = await forwardToWriter(location, 'status', input);
  if (!status) return null;
  if (name === 'recrawl' || (fromReply(status) as Status).phase !== 'paused')
    throw new CrawldeckError('second-writer', { folder: location.id });
  const reply = await forwardToWriter(location, name, input);
  return reply && { value: { ...(fromReply(reply) as Status), elsewhere: true } };
}

/** Starting, pausing and stopping runs. */
export function controlHandlers(context: ServiceContext): Handlers<'pause' | 'stop' | 'resume' | 'recrawl' | 'retry'> {
  const { writers } = context;

  function begin(name: 'resume' | 'recrawl', input: CheckedInput<'resume'>, quick = false): Promise<Status> {
    const coordinator = coordinatorOf(context, input.crawl);
    const here = async (writer: CrawlWriter): Promise<Status> => {
      if (writer.run?.diskFullStatus) return writer.run.diskFullStatus;
      if ((await coordinator.isUnderWay(writer)) && name === 'recrawl') throw new CrawldeckError('already-running');
      await applyChange(writer, input);
      checkSignInsReadable(writer.access);
      if (name === 'resume') return coordinator.resume(writer);
      await queueRecrawl(writer, quick);
      return coordinator.start(writer);
    };
    return writers.use(input.crawl, here, (location) => forwardResume(location, name, input));
  }

  return {
    resume: (input) => begin('resume', input),
    recrawl: (input) => begin('recrawl', input, input.quick),
    pause: (input) => writers.command('pause', input, (writer) => coordinatorOf(context, input.crawl).pause(writer)),
    stop: ({ crawl }) => coordinatorOf(context, crawl).stop(),

    retry: (input) =>
      writers.command('retry', input, async (writer) => {
        const recorder = await ActionRecorder.begin(context, writer, 'retry', input.rule);
        const urls = await retryFailures(recorder, coordinatorOf(context, input.crawl), input.rule);
        return { urls, action: await recorder.save() };
      }),
  };
}
