import { splitProxy } from '../input/merge-access.ts';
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
  blacklist?: SavedRule[];
};

/** Says which credentials there are, and shows none of their secrets. */
function describeSetup({ roots, settings }: CrawlConfig, { sites, proxy }: Access): CrawlSetup {
  const shown = sites.map(({ origin, basicAuth, headers, cookie }) => ({
    origin,
    user: basicAuth?.split(':', 1)[0] ?? null,
    headers: Object.keys(headers),
    cookie: cookie !== undefined,
  }));
  const { scheme, user, host } = splitProxy(proxy ?? '');
  const login = user !== undefined && { proxyLogin: true };
  return { roots, settings, access: { sites: shown, proxy: proxy && scheme + host, ...login } };
}

/** Checks the whole change, then saves it and puts it in force. */
export async function applyChange(writer: CrawlWriter, change: SetupChange): Promise<void> {
  await writer.reload();
  const { config } = writer.policy;
  const { settings, access } = mergeSetup({ settings: config.settings, access: writer.access }, change);
  const roots = checkRoots([...config.roots, ...(change.addRoots ?? [])]);
  const blacklist = checkRules([...config.blacklist, ...(change.blacklist ?? [])]);
  if (settings.render !== config.settings.render) await checkRendering(settings);
  const accessChanged = !isDeepStrictEqual(access, writer.access);
  await writer.edit(() => ({ settings, roots, blacklist }), access);
  if (accessChanged) await writer.logAction('access-changed');
  for (const name of Object.keys(settings) as (keyof CrawlSettings)[]) {
    if (!isDeepStrictEqual(settings[name], config.settings[name]))
      await writer.logAction('setting-changed', { name, value: JSON.stringify(settings[name]) });
  }
  if (roots.length > config.roots.length)
    await writer.logAction('roots-added', { urls: roots.length - config.roots.length });
  if (blacklist.length > config.blacklist.length)
    await writer.logAction('import', { rules: blacklist.length - config.blacklist.length });
}

/** A crawl's roots, settings and credentials. */
export function setupHandlers({ writers, locations }: ServiceContext): Handlers<'getSetup' | 'changeSetup'> {
  return {
    async getSetup({ crawl }) {
      const location = locations.of(crawl);
      return describeSetup(await location.readConfig(), await location.readAccess());
    },

    changeSetup: (input) =>
      writers.command('changeSetup', input, async (writer) => {
        await applyChange(writer, input);
        await writer.reconcile();
        return describeSetup(writer.policy.config, writer.access);
      }),
  };
}
