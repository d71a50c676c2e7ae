import type { UseQueryResult } from '@tanstack/react-query';
import { useCallback, useState } from 'react';
import type { PageList, PageQuery } from '../../../shared/pages.ts';
import { useCrawlId, useIsRunning } from '../../state/library.ts';
import { refreshQueries } from '../../state/query-client.ts';
import { useCommand } from '../../state/useCommand.ts';
import { NO_SELECTION, type Selection } from './selection.ts';
import { POLL_MS } from './useRows.ts';

interface Listing {
  latest: UseQueryResult<PageList>;
  /** What the table shows, with the query that it answers. */
  shown: { list: PageList; queryKey: string } | undefined;
  selection: Selection;
  select: (selection: Selection) => void;
  /** The crawl has moved on, and the rows have not. */
  isBehind: boolean;
  refresh: () => void;
}

/** The rows follow the crawl, but keep their places while some are selected or, during a run, while they are `inUse`. */
export function useListing(query: PageQuery, inUse: boolean): Listing {
  const crawl = useCrawlId();
  const isRunning = useIsRunning(crawl);
  const [shown, setShown] = useState<Listing['shown']>();
  const [selection, select] = useState(NO_SELECTION);
  const [wantsLatest, setWantsLatest] = useState(false);
  const isHeld = !wantsLatest && (selection.rows.size > 0 || (isRunning && inUse));
  const latest = useCommand(
    'listPages',
    { crawl, ...query, limit: 0, mayLag: isRunning, prepare: !isRunning },
    { pollMs: POLL_MS, pollWhile: ({ listing }) => !isHeld || listing === shown?.list.listing },
  );

  const queryKey = JSON.stringify(query);
  const list = latest.isPlaceholderData ? undefined : latest.data;
  const differs = list !== undefined && (list.listing !== shown?.list.listing || queryKey !== shown.queryKey);
  if (differs && (!isHeld || queryKey !== shown?.queryKey)) {
    setShown({ list, queryKey });
    select(
      queryKey === shown?.queryKey
        ? { ...NO_SELECTION, cursor: Math.min(selection.cursor, list.total - 1) }
        : NO_SELECTION,
    );
    setWantsLatest(false);
  }
  const refresh = useCallback(() => {
    setWantsLatest(true);
    refreshQueries();
  }, []);
  return { latest, shown, selection, select, isBehind: differs, refresh };
}
