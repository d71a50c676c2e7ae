import { useQuery } from '@tanstack/react-query';
import type { PageColumn, PageList } from '../../../shared/pages.ts';
import { api } from '../../api/client.ts';
import { useCrawlId, useIsRunning } from '../../state/library.ts';
import { pollInterval } from '../../state/polling.ts';
import { keepVisibleData } from '../../state/query-client.ts';

export type Row = PageList['rows'][number];

/** This many rows are loaded above and below the view, and more are asked for each time it has moved that far. */
const STEP_ROWS = 50;
export const POLL_MS = 2000;

/** The rows around those in view. The ones before them stay while others load, so that nothing flickers. */
export function useRows(
  listing: number,
  columns: PageColumn[],
  view: { first: number; count: number },
): { rowAt: (position: number) => Row | undefined; error: Error | null } {
  const crawl = useCrawlId();
  const offset = Math.max(0, Math.floor(view.first / STEP_ROWS) - 1) * STEP_ROWS;
  const limit = (Math.ceil(view.count / STEP_ROWS) + 3) * STEP_ROWS;
  const input = { crawl, listing, columns: columns.toSorted(), offset, limit };
  const { data, error } = useQuery({
    queryKey: ['rows of pages', input],
    queryFn: async () => ({ offset, rows: (await api.listPages(input)).rows }),
    placeholderData: keepVisibleData,
    refetchInterval: useIsRunning(crawl) && pollInterval('listPages', POLL_MS),
  });
  return { rowAt: (position) => data?.rows[position - data.offset], error };
}
