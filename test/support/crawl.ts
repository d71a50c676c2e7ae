import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { createService, type ServiceOptions } from '../../main/service/service.ts';
import { serviceOver, type CommandName, type Input, type Output } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import type { Status } from '../../shared/progress.ts';
import type { SettingsChange } from '../../shared/settings.ts';
import type { UrlRow } from '../../shared/urls.ts';
import { scratchFolder } from './folders.ts';

/** The real service, on a library of its own, until the test ends. */
export function openService(options: ServiceOptions = {}) {
  const events: ServiceEvent[] = [];
  const library = options.library ?? join(scratchFolder(), 'library');
  const { dispatch, close } = createService({ ...options, library, onEvent: (event) => void events.push(event) });
  onTestFinished(close);
  return { service: serviceOver(dispatch), dispatch, events, library, close };
}

export type OpenService = ReturnType<typeof openService>;

type OnCrawl = { [Name in CommandName]: (input?: Omit<Input<Name>, 'crawl'>) => Promise<Output<Name>> };

/** One crawl of a service. `run.why({ url })` is `service.why({ crawl, url })`, and so for every command. */
export function crawlOf(opened: OpenService, id: string) {
  const run = serviceOver((name, input) => opened.dispatch(name, { ...(input as object), crawl: id })) as OnCrawl;
  let endings = 0;

  /** Waits for the end of the run that was started last. */
  async function ended(): Promise<Status> {
    const all = () =>
      opened.events.flatMap((event) => (event.type === 'ended' && event.crawl === id ? [event.status] : []));
    await expect.poll(() => all().length, { timeout: 80_000, interval: 10 }).toBeGreaterThan(endings);
    endings = all().length;
    return all().at(-1)!;
  }

  async function urls(): Promise<UrlRow[]> {
    const rows: UrlRow[] = [];
    for (let after: number | null = 0; after !== null;) {
      const page: Output<'listUrls'> = await run.listUrls({ after, limit: 5000 });
      rows.push(...page.rows);
      after = page.next;
    }
    return rows;
  }

  return {
    ...opened,
    id,
    run,
    ended,
    urls,
    why: (url: string) => run.why({ url }),
    /** The URLs of the results, best first. */
    find: async (query: string) => (await run.search({ query, limit: 100 })).results.map(({ url }) => url),
    /** `resume` and `recrawl` wait until the run has ended. */
    resume: (settings?: SettingsChange) => run.resume({ settings }).then(ended),
    recrawl: (settings?: SettingsChange) => run.recrawl({ settings }).then(ended),
  };
}

export interface CrawlExtras extends Omit<Input<'createCrawl'>, 'roots' | 'settings'> {
  options?: ServiceOptions;
  on?: OpenService;
}

/** Starts a crawl, with no delay unless the settings give one. TEST_STORE puts it in that PostgreSQL database. */
export async function startCrawl(
  roots: string | string[],
  settings: SettingsChange = {},
  { options, on, ...input }: CrawlExtras = {},
) {
  const opened = on ?? openService(options);
  const { id } = await opened.service.createCrawl({
    roots: [roots].flat(),
    settings: { delay: 0, ...settings },
    folder: process.env.TEST_STORE && `${process.env.TEST_STORE}?crawl=t${randomBytes(8).toString('hex')}`,
    ...input,
  });
  return crawlOf(opened, id);
}

/** Crawls to the end. */
export async function crawl(...given: Parameters<typeof startCrawl>) {
  const started = await startCrawl(...given);
  return { ...started, status: await started.ended() };
}
