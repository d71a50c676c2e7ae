import { cpSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createService } from '../../main/service/service.ts';
import type { ChangeEntry } from '../../shared/changes.ts';
import { serviceOver } from '../../shared/commands.ts';
import type { PlantedEdit } from './noisy-site.ts';

export const MAX_FALSE_SHARE = 0.01;

export interface WatchedSite {
  root: string;
  /** What happens between any two visits. */
  passNight?(): void;
  edit(): PlantedEdit[];
  /** On an application, logs and histories really change with an edit. Only these pages must stay quiet. */
  ownPages?: RegExp[];
  ignoreRobots?: string[];
  /** Of each run. */
  maxPages?: number;
  /** A folder that gets a copy of the crawl after each run. */
  keep?: string;
}

export const reports = ({ url, change, added, title }: ChangeEntry, edit: PlantedEdit) =>
  change === edit.change && edit.path.test(url) && [title, ...added].some((text) => text.includes(edit.text));

/** Crawls, recrawls with nothing edited, and recrawls after the edits. */
export async function measure(site: WatchedSite) {
  const { root, passNight, edit, ownPages, ignoreRobots = [], maxPages, keep } = site;
  const library = mkdtempSync(join(tmpdir(), 'crawldeck-bench-'));
  let onEnd = () => {};
  const { dispatch, close } = createService({ library, onEvent: ({ type }) => type === 'ended' && onEnd() });
  const service = serviceOver(dispatch);
  const toEnd = async <Result>(start: () => Promise<Result>) =>
    (await Promise.all([new Promise<void>((resolve) => (onEnd = resolve)), start()]))[1];
  try {
    const { id: crawl } = await toEnd(() =>
      service.createCrawl({ roots: [root], settings: { delay: 0, ignoreRobots, ...(maxPages && { maxPages }) } }),
    );
    const bytes = () => statSync(join(crawl, 'crawl.db')).size;
    const copyAs = (name: string) => keep && cpSync(crawl, join(keep, name), { recursive: true });
    async function visit(name: string) {
      passNight?.();
      await toEnd(() => service.recrawl({ crawl }));
      copyAs(name);
      return (await service.listChanges({ crawl, limit: 5000 })).changes;
    }
    const { counts, requests } = await service.status({ crawl });
    copyAs('first');
    const firstBytes = bytes();
    const quiet = await visit('untouched');
    const requestsAgain = (await service.status({ crawl })).requests - requests;
    const growth = bytes() / firstBytes - 1;
    const secondFetches = (await service.listLog({ crawl, kind: 'crawl', filter: 'same-page-again' })).rows.length;
    const planted = edit();
    const changes = await visit('edited');
    const unplanted = changes.filter(({ url }) => !planted.some(({ path }) => path.test(url)));
    const isOwn = ({ url }: ChangeEntry) =>
      ownPages?.some((own) => own.test(url.slice(new URL(url).origin.length))) ?? true;
    return {
      ...{ pages: counts.indexed + counts.duplicate + counts.fetched, planted, quiet, growth, secondFetches },
      ...{ requests, requestsAgain },
      missed: planted.filter((one) => !changes.some((entry) => reports(entry, one))),
      untouched: unplanted.filter(isOwn),
      sideEffects: unplanted.filter((entry) => !isOwn(entry)),
    };
  } finally {
    await close();
    rmSync(library, { recursive: true, force: true });
  }
}
