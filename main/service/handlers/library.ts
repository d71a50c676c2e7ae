import { basename } from 'node:path';
import { isStoreAddress } from '../../../shared/cluster.ts';
import type { CrawlSummary } from '../../../shared/commands.ts';
import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import type { CrawlConfig } from '../../model/crawl-config.ts';
import { CrawlFolder } from '../../store/crawl-folder.ts';
import type { Closable } from '../crawl-run.ts';
import type { CrawlWriter } from '../crawl-writer.ts';
import { startNewCrawl, type NewCrawl } from '../new-crawl.ts';
import type { Handlers, Workbench } from './types.ts';

const ROOTS_SHOWN = 5;

type LibraryName =
  | 'getPreferences'
  | 'setPreferences'
  | 'listCrawls'
  | 'createCrawl'
  | 'startDemo'
  | 'openCrawl'
  | 'runAgain'
  | 'renameCrawl'
  | 'scheduleRecrawl'
  | 'deleteCrawl'
  | 'forgetCrawl';

export function libraryHandlers(bench: Workbench): Handlers<LibraryName> {
  const { library, homes, readers, writers, queries, dispatch, emit } = bench;
  /** Crawls that this service lists although the library does not. */
  const guests = new Set<string>();

  function summarise(id: string): Promise<CrawlSummary> {
    return readers.read(id, async ({ views, policy }) => {
      const { name, roots, createdAt, demoPort, recrawlEveryHours } = policy.config;
      const status = (await dispatch('status', { crawl: id })) as Status;
      const since = (await views.notes()).endedAt ?? createdAt;
      const nextRecrawlAt = recrawlEveryHours === null ? null : Math.round(since + recrawlEveryHours * 3_600_000);
      return {
        id,
        name,
        roots: roots.slice(0, ROOTS_SHOWN),
        createdAt,
        demo: demoPort !== null,
        recrawlEveryHours,
        nextRecrawlAt,
        status,
        problem: null,
      };
    });
  }

  function unreadable(id: string, error: unknown): CrawlSummary {
    const blank = { roots: [], createdAt: 0, demo: false, recrawlEveryHours: null, nextRecrawlAt: null, status: null };
    return { id, name: isStoreAddress(id) ? id : basename(id), ...blank, problem: toProblem(error) };
  }

  async function create(input: NewCrawl, demoSite?: Closable): Promise<CrawlSummary> {
    const id = await startNewCrawl(bench, input, demoSite);
    if (input.folder !== undefined && !input.remember) guests.add(id);
    emit({ type: 'library' });
    return summarise(id);
  }

  async function amend(
    name: string,
    input: { crawl: string },
    change: Partial<CrawlConfig>,
    log: (writer: CrawlWriter) => Promise<void>,
  ): Promise<CrawlSummary> {
    await writers.command<unknown>(name, input, async (writer) => {
      await writer.edit(() => change);
      await log(writer);
    });
    emit({ type: 'library' });
    return summarise(input.crawl);
  }

  function forget(crawl: string): Record<string, never> {
    guests.delete(crawl);
    library.setListed(crawl, false);
    emit({ type: 'library' });
    return {};
  }

  return {
    getPreferences: async () => library.preferences(),

    async setPreferences(change) {
      library.changePreferences(change);
      return library.preferences();
    },

    listCrawls: async () => {
      const ids = new Set([...[...guests].reverse(), ...library.crawls()]);
      return Promise.all([...ids].map((id) => summarise(id).catch((error: unknown) => unreadable(id, error))));
    },

    createCrawl: (input) => create(input),

    async startDemo({ folder, settings }) {
      const site = await (await import('../../demo/demo-site.ts')).startDemoSite();
      const demo = {
        name: 'Demo',
        roots: site.roots,
        settings: { ...site.settings, ...settings },
        demoPort: site.port,
      };
      return create({ ...demo, folder, remember: false, blacklist: [] }, site).catch(async (error: unknown) => {
        await site.close();
        throw error;
      });
    },

    async openCrawl({ folder, remember }) {
      const summary = await summarise(homes.idOf(folder));
      if (remember) library.setListed(summary.id, true);
      else guests.add(summary.id);
      emit({ type: 'library' });
      return summary;
    },

    async runAgain({ crawl }) {
      const home = homes.of(crawl);
      return create({ ...(await home.readConfig()), access: await home.readAccess(), remember: true });
    },

    renameCrawl: (input) =>
      amend('renameCrawl', input, { name: input.name }, (writer) => writer.logAction('renamed', { name: input.name })),

    scheduleRecrawl: (input) =>
      amend('scheduleRecrawl', input, { recrawlEveryHours: input.everyHours }, (writer) =>
        writer.logAction(input.everyHours === null ? 'unscheduled' : 'scheduled', { hours: input.everyHours }),
      ),

    async deleteCrawl({ crawl }) {
      const folder = new CrawlFolder(crawl);
      if (!folder.holdsCrawl && !guests.has(crawl) && !library.crawls().includes(crawl))
        throw new CrawldeckError('no-crawl', { folder: crawl });
      await writers.stop(crawl);
      await writers.released(crawl);
      if (folder.hasWriter) throw new CrawldeckError('second-writer', { folder: crawl });
      await queries.forget(crawl);
      folder.remove();
      return forget(crawl);
    },

    async forgetCrawl({ crawl }) {
      await writers.stop(crawl);
      return forget(crawl);
    },
  };
}
