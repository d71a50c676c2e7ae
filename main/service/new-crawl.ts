import { existsSync } from 'node:fs';
import { domainToUnicode } from 'node:url';
import { isStoreAddress } from '../../shared/cluster.ts';
import type { CheckedInput } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { Access, CrawlSettings } from '../../shared/settings.ts';
import { checkRendering } from '../crawl/render/browser.ts';
import type { CrawlConfig } from '../model/crawl-config.ts';
import { CrawlFolder } from '../store/crawl-folder.ts';
import type { CrawlHome } from '../store/crawl-home.ts';
import { checkRoots, checkRules, mergeSetup } from './checks.ts';
import { startWorking } from './cluster/handlers.ts';
import type { Closable } from './crawl-run.ts';
import type { Workbench } from './handlers/types.ts';

export type NewCrawl = CheckedInput<'createCrawl'> & Partial<Pick<CrawlConfig, 'allowed' | 'held' | 'demoPort'>>;

function nameAfter([first = '', ...others]: string[]): string {
  const { hostname, port } = new URL(first);
  const name = `${domainToUnicode(hostname) || hostname}${port && `:${port}`}`;
  return others.length > 0 ? `${name} +${others.length}` : name;
}

/** A crawl that never got one answer, as after a mistyped root, is nothing that a second try must be kept from replacing. */
async function isStillborn({ readers }: Workbench, { id }: CrawlHome): Promise<boolean> {
  return readers.read(
    id,
    async ({ views }) =>
      (await views.notes()).problem?.code === 'no-root-fetched' && (await views.history()).statuses.length === 0,
  );
}

/** Checks everything, and only then makes the folder and starts crawling. Returns the crawl's id. */
export async function startNewCrawl(bench: Workbench, input: NewCrawl, demoSite?: Closable): Promise<string> {
  const { library, writers, queries } = bench;
  const roots = checkRoots(input.roots);
  if (roots.length === 0) throw new CrawldeckError('no-roots');
  const { settings, access } = mergeSetup({ settings: CrawlSettings.parse({}), access: Access.parse({}) }, input);
  const { name = nameAfter(roots), allowed = [], held = [], demoPort = null } = input;
  const blacklist = checkRules(input.blacklist);
  library.blacklist();
  await checkRendering(settings);

  const config = {
    name,
    createdAt: Date.now(),
    roots,
    settings,
    blacklist,
    allowed,
    held,
    recrawlEveryHours: null,
    demoPort,
  };
  if (input.folder !== undefined && isStoreAddress(input.folder)) {
    const home = bench.homes.database(input.folder);
    if ((await home.holdsCrawl()) && (await isStillborn(bench, home))) await home.remove();
    await home.create(config, access, checkRules(library.blacklist()));
    if (input.remember) library.setListed(home.id, true);
    await writers.command('createCrawl', { crawl: home.id }, (writer) => startWorking(bench, writer, { demoSite }));
    return home.id;
  }

  const folder = new CrawlFolder(input.folder ?? library.newFolder(name));
  const refusal = (): CrawldeckError =>
    new CrawldeckError(folder.hasWriter ? 'second-writer' : 'folder-has-crawl', { folder: folder.path });
  const replacing = folder.holdsCrawl;
  if (replacing && !(await isStillborn(bench, folder))) throw refusal();
  const existed = existsSync(folder.path);
  folder.make();
  const lock = folder.lock();
  if (!lock || (folder.holdsCrawl && !replacing)) {
    lock?.release();
    throw refusal();
  }
  try {
    await queries.forget(folder.path);
    folder.clear();
    folder.writeConfig(config);
    folder.writeAccess(access);
    if (input.folder === undefined || input.remember) library.setListed(folder.path, true);
  } catch (error) {
    lock.release();
    if (existed) folder.clear();
    else folder.remove();
    throw error;
  }
  await writers.create(folder, lock, (writer) => writers.start(writer, demoSite));
  return folder.path;
}
