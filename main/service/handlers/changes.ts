import type { CheckedInput, Output } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { Version } from '../../changes/diff/difference.ts';
import { matchingHeads } from '../../changes/history/entries.ts';
import { diffVersions } from '../../changes/history/version-diff.ts';
import { PartRules } from '../../changes/parts.ts';
import { storedVersion } from '../../changes/versions.ts';
import { textReader } from '../../crawl/engine/change-tracking.ts';
import type { Handlers } from '../input/handler-table.ts';
import { findUrl } from '../queries/why.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { ActionRecorder } from '../undo/recorder.ts';

type PartCommand = 'ignorePart' | 'watchPart';

export function changeHandlers(context: ServiceContext): Handlers<PartCommand | 'markChangesRead' | 'compareVersions'> {
  const { writers, readers, reader, emit } = context;

  /** A part is on one of the two lists at most, so the later word counts. */
  const listPart = (name: PartCommand, input: CheckedInput<PartCommand>): Promise<Output<PartCommand>> =>
    writers.command(name, input, async (writer) => {
      const { rule } = input;
      const recorder = await ActionRecorder.begin(context, writer, name, rule);
      await recorder.edit(({ settings }) => {
        const other = name === 'ignorePart' ? 'watchPart' : 'ignorePart';
        const lists = {
          [name]: [...new Set([...settings[name], rule])],
          [other]: settings[other].filter((one) => one !== rule),
        };
        return { settings: { ...settings, ...lists } };
      });
      await writer.logAction('setting-changed', { name, value: JSON.stringify(writer.policy.settings[name]) });
      return { action: await recorder.finish() };
    });

  return {
    ignorePart: (input) => listPart('ignorePart', input),
    watchPart: (input) => listPart('watchPart', input),

    markChangesRead: (input) =>
      writers.command('markChangesRead', input, async (writer) => {
        const { changeHistory } = writer.store.views;
        const ids = input.ids ?? (await matchingHeads(changeHistory, input)).map(({ id }) => id);
        await writer.write({ changes: { read: { ids, isRead: input.read } } });
        await writer.store.flush();
        emit({ type: 'changed', crawl: writer.id });
        return { changes: ids.length };
      }),

    // Not a query, since the reading threads belong to this thread.
    compareVersions: ({ crawl, url, before, after }) =>
      readers.read(crawl, async (open) => {
        const { views, policy } = open;
        const { row, address } = await findUrl(open, url);
        const fetches = row ? (await views.changeHistory.versions(row.id)).map(({ fetch }) => fetch) : [];
        const load = async (fetch: number | undefined): Promise<Version> => {
          const page = row && fetch !== undefined && { urlId: row.id, href: row.url };
          const version = page && (await storedVersion(views, textReader(reader, policy.agent), page, fetch));
          if (!version) throw new CrawldeckError('no-cached-copy', { url });
          return version;
        };
        const later = after ?? fetches[0];
        const earlier = before ?? fetches.find((fetch) => fetch < (later ?? 0)) ?? later;
        return diffVersions(await load(earlier), await load(later), address.key, new PartRules(policy.settings));
      }),
  };
}
