import type { CheckedInput } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import { MAX_SAVED_SEARCHES, type SavedSearch } from '../../../shared/saved-searches.ts';
import type { SavedSearchBatch } from '../../model/saved-searches.ts';
import { matchingIds } from '../../search/search.ts';
import type { Handlers } from '../input/handler-table.ts';
import { searchable } from '../queries/search-queries.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

type Name = 'listSavedSearches' | 'saveSearch' | 'removeSavedSearch' | 'markSearchRead' | 'checkSavedSearches';

export function savedSearchHandlers({ readers, writers, emit }: ServiceContext): Handlers<Name> {
  const list = (crawl: string): Promise<SavedSearch[]> => readers.read(crawl, ({ views }) => views.savedSearches());

  async function write({ id, store }: CrawlWriter, savedSearches: SavedSearchBatch): Promise<void> {
    await store.commit({ savedSearches });
    await store.flush();
    emit({ type: 'changed', crawl: id });
  }

  async function check(writer: CrawlWriter, query: string, at: number): Promise<void> {
    await writer.store.flush();
    const ids = await readers.read(writer.id, async (crawl) => matchingIds(await searchable(crawl), query));
    await write(writer, { checked: { query, at, ids } });
  }

  function change(name: Name, input: CheckedInput<'saveSearch'>, batch: SavedSearchBatch): Promise<SavedSearch[]> {
    return writers.command(name, input, async (writer) => {
      const { views } = writer.store;
      if (!(await views.savedSearches()).some(({ query }) => query === input.query))
        throw new CrawldeckError('no-saved-search', { text: input.query });
      await write(writer, batch);
      return views.savedSearches();
    });
  }

  return {
    listSavedSearches: ({ crawl }) => list(crawl),
    removeSavedSearch: (input) => change('removeSavedSearch', input, { removed: input.query }),
    markSearchRead: (input) => change('markSearchRead', input, { read: input.query }),

    saveSearch: (input) =>
      writers.command('saveSearch', input, async (writer) => {
        const saved = await writer.store.views.savedSearches();
        if (saved.some(({ query }) => query === input.query)) return saved;
        if (saved.length >= MAX_SAVED_SEARCHES)
          throw new CrawldeckError('too-many-saved-searches', { limit: MAX_SAVED_SEARCHES });
        await check(writer, input.query, Date.now());
        return writer.store.views.savedSearches();
      }),

    async checkSavedSearches(input) {
      // Most crawls have none, and need not be opened for writing.
      if ((await list(input.crawl)).length === 0) return [];
      return writers.command('checkSavedSearches', input, async (writer) => {
        const { views } = writer.store;
        const at = Date.now();
        for (const { query } of await views.savedSearches()) await check(writer, query, at);
        const searches = (await views.savedSearches(at)).filter(({ total }) => total > 0);
        if (searches.length > 0) emit({ type: 'matches', crawl: writer.id, searches });
        return searches;
      });
    },
  };
}
