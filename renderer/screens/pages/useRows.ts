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

interface View {
  first: number;
  count: number;
}

interface Rows {
  rowAt: (position: number) => Row | undefined;
  error: Error | null;
}

/** The rows around those in view. The ones before them stay while others load, so that nothing flickers. */
function useCells(listing: number, columns: PageColumn[], view: View): Rows {
  const crawl = useCrawlId();
  const offset = Math.max(0, Math.floor(view.first / STEP_ROWS) - 1) * STEP_ROWS;
  const limit = (Math.ceil(view.count / STEP_ROWS) + 3) * STEP_ROWS;
  const input = { crawl, listing, columns: columns.toSorted(), offset, limit };
  const { data, error } = useQuery({
    queryKey: ['rows of pages', input],
    queryFn: async () => ({ offset, rows: (await api.listPages(input)).rows }),
    enabled: columns.length > 0,
    placeholderData: keepVisibleData,
    refetchInterval: useIsRunning(crawl) && pollInterval('listPages', POLL_MS),
  });
  return { rowAt: (position) => data?.rows[position - data.offset], error };
}

/** Inlinks are counted for the whole crawl, which takes seconds in a large one, so the rows do not wait for them. */
export function useRows(listing: number, columns: PageColumn[], view: View): Rows {
  const isCounted = (column: PageColumn): boolean => column === 'inlinks';
  const storedColumns = columns.filter((column) => !isCounted(column));
  const stored = useCells(listing, storedColumns, view);
  const counted = useCells(listing, columns.filter(isCounted), view);
  return {
    rowAt(position) {
      const [row, counts] = [stored.rowAt(position), counted.rowAt(position)];
      // One of the two may still be of an earlier listing.
      return row && row.url === counts?.url ? { ...row, ...counts } : row;
    },
    error: stored.error ?? counted.error,
  };
}
