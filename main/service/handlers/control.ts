import { isDeepStrictEqual } from 'node:util';
import { isStoreAddress } from '../../../shared/cluster.ts';
import type { CheckedInput, CrawlSetup } from '../../../shared/commands.ts';
import { CrawldeckError, fromReply } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import type { Access, CrawlSettings } from '../../../shared/settings.ts';
import { unparkInStore } from '../../crawl/engine/parking.ts';
import { checkRendering } from '../../crawl/render/browser.ts';
import { compileRule } from '../../crawl/rules/rule.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import { hostnameOf, originOf } from '../../url/canonical.ts';
import { checkRoots, checkRules, mergeSetup } from '../checks.ts';
import type { CrawlWriter } from '../crawl-writer.ts';
import { handToWriter } from '../writer-channel.ts';
import type { Handlers, Workbench } from './types.ts';

/** How long a 404 or 410 is believed before a recrawl asks again. A link check always asks, to see what was mended. */
const GONE_REMEMBERED_MS = 30 * 86_400_000;

type SetupChange = Pick<CheckedInput<'changeSetup'>, 'settings' | 'access'> & {
  addRoots?: string[];
  blacklist?: SavedRule[];
};

function describeSetup({ roots, settings }: CrawlConfig, { sites, proxy }: Access): CrawlSetup {
  const shown = sites.map(({ origin, basicAuth, headers, cookie }) => ({
    origin,
    user: basicAuth?.split(':', 1)[0] ?? null,
    headers: Object.keys(headers),
    cookie: cookie !== undefined,
  }));
  return { roots, settings, access: { sites: shown, proxy: proxy?.replace(/^(\w+:\/\/)?.*@/, '$1') ?? null } };
}

/** Checks the whole change, then saves it and puts it in force. */
export async function applyChange(writer: CrawlWriter, change: SetupChange): Promise<void> {
  await writer.reload();
  const { config } = writer.policy;
  const { settings, access } = mergeSetup({ settings: config.settings, access: writer.access }, change);
  const roots = checkRoots([...config.roots, ...(change.addRoots ?? [])]);
  const blacklist = checkRules([...config.blacklist, ...(change.blacklist ?? [])]);
  if (settings.render !== config.settings.render) await checkRendering(settings);
  if (!isDeepStrictEqual(access, writer.access)) {
    await writer.home.writeAccess(access);
    await writer.logAction('access-changed');
  }
  await writer.edit(() => ({ settings, roots, blacklist }));
  for (const name of Object.keys(settings) as (keyof CrawlSettings)[]) {
    if (!isDeepStrictEqual(settings[name], config.settings[name]))
      await writer.logAction('setting-changed', { name, value: JSON.stringify(settings[name]) });
  }
  if (roots.length > config.roots.length)
    await writer.logAction('roots-added', { urls: roots.length - config.roots.length });
  if (blacklist.length > config.blacklist.length)
    await writer.logAction('import', { rules: blacklist.length - config.blacklist.length });
}

export async function prepareRecrawl(writer: CrawlWriter): Promise<void> {
  await writer.reconcile();
  const { recrawls } = await writer.store.views.notes();
  const urls = await writer.store.frontier.queueRevisits(
    Date.now() - (writer.policy.settings.checkLinks ? 0 : GONE_REMEMBERED_MS),
  );
  // Nothing else would make a host whose root was off limits be asked for its robots.txt again.
  const roots = await writer.store.lookups.known((await writer.store.views.roots()).map(({ key }) => key));
  for (const [key, { state }] of roots)
    if (state === 'skipped') await writer.store.frontier.requeueDisallowed(originOf(key));
  await writer.write({
    notes: { recrawls: recrawls + 1 },
    log: [{ kind: 'operator', code: 'recrawl', facts: { urls } }],
  });
}

async function retryFailures(writer: CrawlWriter, text: string | undefined): Promise<number> {
  const rule = text === undefined ? null : compileRule(text);
  const parked = new Set((await writer.store.views.parkedHosts()).map(({ host }) => host));
  const hosts = new Set<string>();
  let urls = 0;
  await writer.inTurn(async () => {
    await writer.sweep(parked.size > 0 ? ['failed', 'queued'] : ['failed'], (url) => {
      if (rule && !rule.matches(url)) return undefined;
      hosts.add(hostnameOf(url.key));
      if (url.state !== 'failed') return undefined;
      urls++;
      return { id: url.id, verdict: { state: 'queued' }, attempts: 0, notBefore: 0 };
    });
    const affected = (host: string): boolean => hosts.has(host);
    // Workers elsewhere take up a host as soon as the store no longer has it parked.
    await (isStoreAddress(writer.id) ? unparkInStore(writer.store, affected) : writer.run?.engine.unpark(affected));
    await writer.logAction('retry', { urls });
  });
  return urls;
}

type ControlName = 'pause' | 'stop' | 'resume' | 'recrawl' | 'retry' | 'getSetup' | 'changeSetup';

export function controlHandlers({ writers, homes, dispatch }: Workbench): Handlers<ControlName> {
  const statusOf = async (crawl: string): Promise<Status> => (await dispatch('status', { crawl })) as Status;

  /** Starts a run here. Of a crawl that another process has, only a pause can be ended. */
  function begin(
    name: 'resume' | 'recrawl',
    input: CheckedInput<'resume'>,
    prepare?: (writer: CrawlWriter) => Promise<void>,
  ): Promise<Status> {
    const here = async (writer: CrawlWriter): Promise<Status> => {
      if (writer.run?.withoutRoom) return writer.run.withoutRoom;
      if (writer.run?.engine.phase === 'stopping') await writers.stop(writer.id);
      if (writer.run && prepare) throw new CrawldeckError('already-running');
      await applyChange(writer, input);
      if (writer.run) {
        writer.run.engine.track(writer.reconcile());
        return writer.run.setPaused(false);
      }
      await prepare?.(writer);
      return (await writers.start(writer)).reporter.status();
    };
    return writers.use(input.crawl, here, async (folder) => {
      const status = await handToWriter(folder, 'status', input);
      if (!status) return null;
      if (name === 'recrawl' || (fromReply(status) as Status).phase !== 'paused')
        throw new CrawldeckError('second-writer', { folder: folder.path });
      const reply = await handToWriter(folder, name, input);
      return reply && { value: { ...(fromReply(reply) as Status), elsewhere: true } };
    });
  }

  return {
    resume: (input) => begin('resume', input),

    recrawl: (input) => begin('recrawl', input, prepareRecrawl),

    pause: (input) =>
      writers.command('pause', input, async ({ run }) => {
        if (!run) throw new CrawldeckError('not-running');
        return run.setPaused(true);
      }),

    stop: async (input) =>
      (await writers.stop(input.crawl)) ?? writers.command('stop', input, () => statusOf(input.crawl)),

    retry: (input) =>
      writers.command('retry', input, async (writer) => ({ urls: await retryFailures(writer, input.rule) })),

    async getSetup({ crawl }) {
      const home = homes.of(crawl);
      return describeSetup(await home.readConfig(), await home.readAccess());
    },

    changeSetup: (input) =>
      writers.command('changeSetup', input, async (writer) => {
        await applyChange(writer, input);
        await writer.reconcile();
        return describeSetup(writer.policy.config, writer.access);
      }),
  };
}
