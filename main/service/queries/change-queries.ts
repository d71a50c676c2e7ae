import { CrawldeckError } from '../../../shared/problem.ts';
import { changeDetail, listChanges } from '../../changes/history/entries.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { Readers } from './readers.ts';
import { findUrl } from './why.ts';

export type ChangeQueryName = 'listVisits' | 'listChanges' | 'showChange' | 'listVersions';

export function changeQueries(readers: Readers): Handlers<ChangeQueryName> {
  return {
    listVisits: ({ crawl }) => readers.read(crawl, ({ views }) => views.changeHistory.visits()),

    listChanges: ({ crawl, offset, limit, ...filter }) =>
      readers.read(crawl, async ({ views: { changeHistory } }) => {
        const { visit } = filter;
        if (visit !== undefined && !(await changeHistory.recrawls()).some(({ id }) => id === visit))
          throw new CrawldeckError('bad-input', { field: 'visit', detail: `there is no visit ${visit}` });
        return listChanges(changeHistory, filter, { offset, limit });
      }),

    showChange: ({ crawl, id }) => readers.read(crawl, ({ views }) => changeDetail(views.changeHistory, id)),

    listVersions: ({ crawl, url }) =>
      readers.read(crawl, async (open) => {
        const { row } = await findUrl(open, url);
        return row ? open.views.changeHistory.versions(row.id) : [];
      }),
  };
}
