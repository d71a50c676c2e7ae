import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { CheckedInput, CrawlSummary, Output } from '../../../shared/commands.ts';
import type { ImportProgress, ImportResult } from '../../../shared/import.ts';
import { CrawldeckError, toProblem } from '../../../shared/problem.ts';
import { Access, CrawlSettings } from '../../../shared/settings.ts';
import { Catalog } from '../../import/catalog.ts';
import { planImport, type ImportPlan } from '../../import/plan.ts';
import { OpenFiles } from '../../import/read/byte-source.ts';
import { scanArchives } from '../../import/scan.ts';
import { settleUrls } from '../../import/settle.ts';
import { CaptureStorer } from '../../import/store-captures.ts';
import { NO_SCHEDULE, type CrawlConfig } from '../../model/crawl-config.ts';
import type { LogRecord } from '../../model/records.ts';
import { countQueued } from '../../model/totals.ts';
import { openScratch } from '../../store/sql/scratch.ts';
import { toAddress, originOf } from '../../url/canonical.ts';
import { resolveTypedPath } from '../../util/home-path.ts';
import { checkRoots, mergeSetup } from '../input/checks.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { bringHistoryUpToDate } from '../writing/change-history.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { coordinatorOf } from './coordinator-of.ts';

const PROGRESS_EVERY_MS = 200;

interface Import {
  context: ServiceContext;
  files: OpenFiles;
  catalog: Catalog;
  plan: ImportPlan;
  onProgress(progress: ImportProgress): void;
}

function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** A file may say anything, so a start URL or a setting that would be refused if typed is passed over. */
function configOf(
  { catalog, plan }: Import,
  { name, files: [first = '', ...others] }: CheckedInput<'importArchives'>,
): CrawlConfig {
  const [own] = catalog.crawls;
  const usual = { settings: CrawlSettings.parse({ assets: 'save' }), access: Access.parse({}) };
  const { settings } = attempt(() => mergeSetup(usual, { settings: own?.settings })) ?? usual;
  const rootsFrom = (root: string): string[] =>
    attempt(() => checkRoots([root])) ?? attempt(() => checkRoots([originOf(toAddress(root)?.key ?? '')])) ?? [];
  const roots = [...new Set(plan.roots.flatMap(rootsFrom))];
  if (roots.length === 0) throw new CrawldeckError('empty-archive', { file: first });
  const stem = basename(first).replace(/(?<=.)(?:\.(?:warc|wacz|gz|zip))+$/i, '');
  return {
    name: name ?? (own?.name.trim() || (others.length > 0 ? `${stem} +${others.length}` : stem)),
    ...{
      createdAt: plan.firstAt,
      roots,
      settings,
      blacklist: [],
      allowed: [],
      held: [],
      dismissed: [],
      ...NO_SCHEDULE,
      demoPort: null,
    },
  };
}

async function fill({ context, files, catalog, plan, onProgress }: Import, writer: CrawlWriter): Promise<ImportResult> {
  // It stays if the process is killed.
  await writer.store.commit({ notes: { problem: toProblem(new CrawldeckError('import-unfinished')) } });
  await writer.store.flush();
  await writer.reconcile();
  const { store, policy } = writer;
  const storer = new CaptureStorer({ files, policy, store, reader: context.reader }, catalog, onProgress);
  await storer.storeAll(plan);
  const { stored: captures } = storer.loader;
  const [lost, losses] = [catalog.lost, [...catalog.losses]];
  await settleUrls(store, catalog, storer.loader);
  await storer.loader.saveDetectors();
  await bringHistoryUpToDate(store, policy, context.reader);
  while (await store.index.maintain(true)) await Promise.all([setImmediate(), files.pause()]);

  const { recrawls } = await store.views.notes();
  const isWhole = countQueued(await store.views.totals()) === 0;
  await store.commit({
    notes: {
      phase: isWhole ? 'finished' : 'stopped',
      ending: isWhole ? 'complete' : null,
      endedAt: plan.lastAt,
      problem: null,
    },
    log: [
      ...losses.map((facts): LogRecord => ({ kind: 'crawl', code: 'import-loss', facts })),
      { kind: 'operator', code: 'imported', facts: { captures, lost } },
    ],
  });
  await files.pause();
  return { captures, visits: recrawls + 1, lost, losses };
}

/** Such a crawl may be replaced. Throws for any other. */
async function holdsUnfinishedImport({ locations, readers }: ServiceContext, folder: string): Promise<boolean> {
  const location = locations.of(folder);
  if (!(await location.holdsCrawl())) return false;
  const { problem } = await readers.read(location.id, ({ views }) => views.notes());
  if (problem?.code === 'import-unfinished') return true;
  throw new CrawldeckError('folder-has-crawl', { folder: location.id });
}

/** Reads all the files before it makes the crawl. If it fails or is cancelled later, the crawl is removed. */
export async function importArchives(
  context: ServiceContext,
  input: CheckedInput<'importArchives'>,
  signal: AbortSignal,
): Promise<Output<'importArchives'>> {
  const { library, locations, emit } = context;
  const { folder, remember, job } = input;
  const replace = folder !== undefined && (await holdsUnfinishedImport(context, folder));
  let last = { stage: '', at: 0 };
  const onProgress = (progress: ImportProgress): void => {
    if (progress.stage === last.stage && performance.now() - last.at < PROGRESS_EVERY_MS) return;
    last = { stage: progress.stage, at: performance.now() };
    emit({ type: 'importing', job, ...progress });
  };
  const files = new OpenFiles(signal);
  const catalog = new Catalog(openScratch());
  try {
    await scanArchives(input.files.map(resolveTypedPath), files, catalog, onProgress);
    const running = { context, files, catalog, onProgress, plan: await planImport(catalog, files.pause) };
    const config = configOf(running, input);
    const location = locations.of(folder ?? library.newFolder(config.name));
    let result!: ImportResult;
    const creation = { config, access: Access.parse({}), replace, listed: folder === undefined };
    await coordinatorOf(context, location.id)
      .create({ ...creation, fill: async (writer) => void (result = await fill(running, writer)) })
      .catch(async (error: unknown) => {
        if (folder === undefined) await location.remove();
        throw error;
      });
    const opening = { folder: location.id, remember: folder === undefined || remember };
    return { ...((await context.dispatch('openCrawl', opening)) as CrawlSummary), ...result };
  } catch (error) {
    throw signal.aborted ? new CrawldeckError('import-cancelled') : error;
  } finally {
    files.close();
    catalog.scratch.close();
  }
}
