import { encryptSignIns } from '../../crawl/sign-in/encryption.ts';
import { domainToUnicode } from 'node:url';
import type { CheckedInput } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import { Access, CrawlSettings } from '../../../shared/settings.ts';
import { checkRendering } from '../../crawl/render/browser.ts';
import { NO_SCHEDULE, type CrawlConfig } from '../../model/crawl-config.ts';
import { checkRoots, checkRules, mergeSetup } from '../input/checks.ts';
import type { OpenCrawl } from '../queries/readers.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import type { Closable } from '../runs/engine-setup.ts';
import { coordinatorOf } from './coordinator-of.ts';

export type NewCrawl = CheckedInput<'createCrawl'> & Partial<Pick<CrawlConfig, 'allowed' | 'held' | 'demoPort'>>;

function defaultName([first = '', ...others]: string[]): string {
  const { hostname, port } = new URL(first);
  const name = `${domainToUnicode(hostname) || hostname}${port && `:${port}`}`;
  return others.length > 0 ? `${name} +${others.length}` : name;
}

/** Such a crawl holds nothing, as after a mistyped root, so a second try may replace it. */
async function neverGotResponse({ views }: OpenCrawl): Promise<boolean> {
  return (await views.notes()).problem?.code === 'no-root-fetched' && (await views.history()).statuses.length === 0;
}

/** Checks everything, and only then stores the crawl and starts it. Returns its id. */
export async function startNewCrawl(context: ServiceContext, input: NewCrawl, demoSite?: Closable): Promise<string> {
  const { library, locations, readers } = context;
  const roots = checkRoots(input.roots);
  if (roots.length === 0) throw new CrawldeckError('no-roots');
  const { settings, access } = mergeSetup({ settings: CrawlSettings.parse({}), access: Access.parse({}) }, input);
  const { name = defaultName(roots), allowed = [], held = [], demoPort = null } = input;
  const rules = { blacklist: checkRules(input.blacklist), allowed, held };
  const listed = input.folder === undefined || input.remember;
  // These throw if a file of the library is damaged.
  library.blacklist();
  if (listed) library.crawls();
  await checkRendering(settings);

  const config = { name, createdAt: Date.now(), roots, settings, ...rules, dismissed: [], ...NO_SCHEDULE, demoPort };
  const location = locations.of(input.folder ?? library.newFolder(name));
  const stored = await encryptSignIns(access, context.keyRing);
  const replace = (await location.holdsCrawl()) && (await readers.read(location.id, neverGotResponse));
  try {
    await coordinatorOf(context, location.id).create({ config, access: stored, replace, listed, demoSite });
  } catch (error) {
    if (input.folder === undefined) await location.remove();
    throw error;
  }
  return location.id;
}
