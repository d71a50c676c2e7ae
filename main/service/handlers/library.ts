import { ScheduleFields } from '../../../shared/schedule.ts';
import { nextRecrawlTime } from '../status/next-recrawl.ts';
import { basename } from 'node:path';
import { isStoreAddress } from '../../../shared/cluster.ts';
import type { CrawlSummary } from '../../../shared/commands.ts';
import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import { NO_SCHEDULE, type CrawlConfig } from '../../model/crawl-config.ts';
import type { Handlers } from '../input/handler-table.ts';
import { statusOf, type ServiceContext } from '../runs/coordinator.ts';
import type { Closable } from '../runs/engine-setup.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { startNewCrawl, type NewCrawl } from './new-crawl.ts';

const MAX_SHOWN_ROOTS = 5;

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

export function libraryHandlers(context: ServiceContext): Handlers<LibraryName> {
  const { library, locations, readers, writers, queries, emit } = context;
  /** Crawls that were opened without being added to the library. This service lists them until it closes. */
  const unlisted = new Set<string>();

  function summarise(id: string): Promise<CrawlSummary> {
    return readers.read(id, async ({ views, policy }) => {
      const { name, roots, createdAt, demoPort, recrawlEveryHours, recrawlAt, recrawlQuick, recrawlInBackground } =
        policy.config;
      const status = await statusOf(context, id);
      const nextRecrawlAt = await nextRecrawlTime(policy.config, await views.notes());
      return {
        id,
        name,
        roots: roots.slice(0, MAX_SHOWN_ROOTS),
        createdAt,
        demo: demoPort !== null,
        recrawlEveryHours,
        recrawlAt,
        recrawlQuick,
        recrawlInBackground,
        nextRecrawlAt,
        status,
        problem: null,
      };
    });
  }

  function unreadable(id: string, error: unknown): CrawlSummary {
    const blank = {
      roots: [],
      createdAt: 0,
      demo: false,
      recrawlEveryHours: null,
      ...ScheduleFields.parse({}),
      nextRecrawlAt: null,
      status: null,
    };
    return { id, name: isStoreAddress(id) ? id : basename(id), ...blank, problem: toProblem(error) };
  }

  async function create(input: NewCrawl, demoSite?: Closable): Promise<CrawlSummary> {
    const id = await startNewCrawl(context, input, demoSite);
    if (input.folder !== undefined && !input.remember) unlisted.add(id);
    emit({ type: 'library' });
    return summarise(id);
  }

  async function editConfig(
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
    unlisted.delete(crawl);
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
      const ids = new Set([...[...unlisted].reverse(), ...library.crawls()]);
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
      const summary = await summarise(locations.of(folder).id);
      if (remember) library.setListed(summary.id, true);
      else unlisted.add(summary.id);
      emit({ type: 'library' });
      return summary;
    },

    async runAgain({ crawl }) {
      const location = locations.of(crawl);
      return create({ ...(await location.readConfig()), access: await location.readAccess(), remember: true });
    },

    renameCrawl: (input) =>
      editConfig('renameCrawl', input, { name: input.name }, (writer) =>
        writer.logAction('renamed', { name: input.name }),
      ),

    async scheduleRecrawl(input) {
      const { everyHours: hours, at, quick, background } = input;
      if ((hours && at) || (hours === undefined && at === undefined)) throw new CrawldeckError('one-schedule');
      const times = { recrawlEveryHours: hours ?? null, recrawlAt: at ?? null, scheduledAt: Date.now() };
      const change = hours || at ? { ...times, recrawlQuick: quick, recrawlInBackground: background } : NO_SCHEDULE;
      return editConfig('scheduleRecrawl', input, change, (writer) =>
        at
          ? writer.logAction('scheduled-at', { time: at.time, days: new Set(at.days).size })
          : writer.logAction(hours ? 'scheduled' : 'unscheduled', { hours: hours ?? null }),
      );
    },

    async deleteCrawl({ crawl }) {
      const location = locations.of(crawl);
      if (!(await location.holdsCrawl()) && !unlisted.has(crawl) && !library.crawls().includes(crawl))
        throw new CrawldeckError('no-crawl', { folder: crawl });
      await writers.stop(crawl);
      await writers.released(crawl);
      if (location.isLocked() || (await location.workers()).length > 0)
        throw new CrawldeckError('second-writer', { folder: crawl });
      await queries.forget(crawl);
      await location.remove();
      return forget(crawl);
    },

    async forgetCrawl({ crawl }) {
      await writers.stop(crawl);
      return forget(crawl);
    },
  };
}
