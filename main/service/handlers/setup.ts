import { splitProxy } from '../input/merge-access.ts';
import { ActionRecorder } from '../undo/recorder.ts';
import { demoteRoots, dropUnlinked, rememberNewRoots, withoutRoots } from '../undo/roots.ts';
import { queueMended } from './queue-marked.ts';
import { refetchAfterSignIn } from './refetch-after-sign-in.ts';
import { retryRefused } from './retry-refused.ts';
import { dropEndedSessions } from './sign-out.ts';
import { isDeepStrictEqual } from 'node:util';
import type { CheckedInput, CrawlSetup } from '../../../shared/commands.ts';
import type { SavedRule } from '../../../shared/rules.ts';
import type { Access, CrawlSettings } from '../../../shared/settings.ts';
import { checkRendering } from '../../crawl/render/browser.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import { checkRoots, checkRules, mergeSetup } from '../input/checks.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

type SetupChange = Pick<CheckedInput<'changeSetup'>, 'settings' | 'access'> & {
  addRoots?: string[];
  removeRoots?: string[];
  blacklist?: SavedRule[];
};

/** Says which credentials there are, and shows none of their secrets. */
function describeSetup({ roots, settings }: CrawlConfig, { sites, proxy, signIns }: Access): CrawlSetup {
  const shown = sites.map(({ origin, basicAuth, headers, cookie }) => ({
    origin,
    user: basicAuth?.split(':', 1)[0] ?? null,
    headers: Object.keys(headers),
    cookie: cookie !== undefined,
  }));
  const { scheme, user, host } = splitProxy(proxy ?? '');
  const login = user !== undefined && { proxyLogin: true };
  const signedIn = signIns && {
    signIns: signIns.map(({ site, source, at, encrypted }) => ({
      site,
      source,
      at,
      encrypted: encrypted !== undefined,
    })),
  };
  return { roots, settings, access: { sites: shown, proxy: proxy && scheme + host, ...login, ...signedIn } };
}

/** Checks the whole change, then saves it and puts it in force. */
export async function applyChange(writer: CrawlWriter, change: SetupChange, recorder?: ActionRecorder): Promise<void> {
  await writer.reload();
  const { config } = writer.policy;
  const { settings, access } = mergeSetup({ settings: config.settings, access: writer.access }, change);
  const kept = withoutRoots(config.roots, change.removeRoots ?? []);
  const roots = checkRoots([...kept, ...(change.addRoots ?? [])]);
  const blacklist = checkRules([...config.blacklist, ...(change.blacklist ?? [])]);
  if (settings.render !== config.settings.render) await checkRendering(settings);
  const formerRoots = kept.length < config.roots.length ? await demoteRoots(writer, roots, recorder) : [];
  if (recorder) await rememberNewRoots(recorder, roots.slice(kept.length));
  const oldAccess = writer.access;
  const accessChanged = !isDeepStrictEqual(access, writer.access);
  await (recorder ?? writer).edit(() => ({ settings, roots, blacklist }), access);
  if (formerRoots.length > 0) await writer.runRowJob(() => dropUnlinked(writer, formerRoots));
  if (accessChanged) {
    await writer.logAction('access-changed');
    await retryRefused(writer, oldAccess);
    await dropEndedSessions(writer, oldAccess);
    await refetchAfterSignIn(writer, oldAccess);
  }
  await queueMended(writer, config.settings);
  for (const name of Object.keys(settings) as (keyof CrawlSettings)[]) {
    if (!isDeepStrictEqual(settings[name], config.settings[name]))
      await writer.logAction('setting-changed', { name, value: JSON.stringify(settings[name]) });
  }
  if (roots.length > kept.length) await writer.logAction('roots-added', { urls: roots.length - kept.length });
  if (kept.length < config.roots.length)
    await writer.logAction('roots-removed', { urls: config.roots.length - kept.length });
  if (blacklist.length > config.blacklist.length)
    await writer.logAction('import', { rules: blacklist.length - config.blacklist.length });
}

/** A crawl's roots, settings and credentials. */
export function setupHandlers(context: ServiceContext): Handlers<'getSetup' | 'changeSetup'> {
  const { writers, locations } = context;
  return {
    async getSetup({ crawl }) {
      const location = locations.of(crawl);
      return describeSetup(await location.readConfig(), await location.readAccess());
    },

    changeSetup: (input) =>
      writers.command('changeSetup', input, async (writer) => {
        const recorder = await ActionRecorder.begin(context, writer, 'changeSetup');
        await applyChange(writer, input, recorder);
        return { ...describeSetup(writer.policy.config, writer.access), action: await recorder.finish() };
      }),
  };
}
