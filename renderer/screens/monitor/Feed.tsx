import { Pause, Play } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import type { FeedRow } from '../../../shared/events.ts';
import type { UrlState } from '../../../shared/urls.ts';
import { BlockButton } from '../../features/rules/BlockDialog.tsx';
import { MAX_FEED_ROWS } from '../../state/feed.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { useLive } from '../../state/live.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common, stateName } from '../../text/common.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { reasonText } from '../../text/sentences.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table } from '../../ui/Table.tsx';
import { FilterInput } from '../../ui/fields.tsx';
import { useFrozen } from '../../ui/freeze.ts';
import { Empty } from '../../ui/notices.tsx';
import { StateFilter } from '../../ui/states.tsx';
import { urlColumns } from '../../ui/urlColumns.tsx';
import { t } from './text.ts';

/** Starts from the stored recent URLs. Progress events then add rows on top (see state/live.ts). */
function useFeed(): FeedRow[] {
  const crawl = useCrawlId();
  const elsewhere = useStatus((status) => status.elsewhere);
  const stored = useCommand(
    'recentUrls',
    { crawl, limit: MAX_FEED_ROWS },
    { pollMs: elsewhere ? 2000 : undefined },
  ).data;
  useEffect(() => {
    if (stored) useLive.setState({ feed: stored });
  }, [stored]);
  return useLive((live) => live.feed);
}

const blockButton = ({ url, state }: FeedRow): ReactNode => state !== 'blocked' && <BlockButton url={url} compact />;

/** All that a row shows, for the filter. */
function wordsOf(row: FeedRow): string {
  return [row.status, decodeAndSanitize(row.url), stateName(row.state), reasonText(row)].join(' ').toLowerCase();
}

export function Feed(): ReactElement {
  const [paused, setPaused] = useState(false);
  const [filter, setFilter] = useState('');
  const [state, setState] = useState<UrlState | ''>('');
  const feed = useFrozen(useFeed(), paused);
  const wanted = filter.trim().toLowerCase();
  const rows = feed.filter((row) => (!state || row.state === state) && (!wanted || wordsOf(row).includes(wanted)));
  const tools = (
    <>
      {paused && <span className="tag warning">{t('feedPaused')}</span>}
      <FilterInput label={t('filterFeed')} value={filter} onChange={setFilter} />
      <StateFilter value={state} onChange={setState} />
      <Button
        icon={paused ? Play : Pause}
        label={t(paused ? 'resumeFeed' : 'pauseFeed')}
        onClick={() => setPaused(!paused)}
      />
    </>
  );
  return (
    <Panel title={t('feed')} tools={tools}>
      <Table
        key={`${state} ${wanted}`}
        label={t('feed')}
        columns={[...urlColumns(), { title: common('actions'), kind: 'actions', width: 36, cell: blockButton }]}
        rows={rows}
        keyOf={({ url }) => url}
        freezeInUse
        empty={<Empty title={feed.length > 0 ? common('noMatch') : t('emptyFeed')} />}
      />
    </Panel>
  );
}
