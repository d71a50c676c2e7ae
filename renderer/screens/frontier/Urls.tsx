import { useState, type ReactElement } from 'react';
import type { UrlRow, UrlState } from '../../../shared/urls.ts';
import { retryFailed } from '../../features/crawls/actions.tsx';
import { useHolds } from '../../features/rules/HoldButton.tsx';
import { useCrawlId, useStatus } from '../../state/library.ts';
import type { ScreenParams } from '../../state/navigation.ts';
import { useScanCommand } from '../../state/useCommand.ts';
import { useDebounced } from '../../state/useDebounced.ts';
import { usePages } from '../../state/usePages.ts';
import { changeName, common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { FilterInput } from '../../ui/fields.tsx';
import { Empty, Loaded, StillLooking } from '../../ui/notices.tsx';
import { StateFilter } from '../../ui/states.tsx';
import { urlColumns } from '../../ui/urlColumns.tsx';
import { RowActions } from './RowActions.tsx';
import { t } from './text.ts';

const PAGE_SIZE = 500;

export function Urls({ params: { host, pattern, ...initial } }: { params: ScreenParams }): ReactElement {
  const crawl = useCrawlId();
  const [state, setState] = useState<UrlState | ''>(initial.state ?? '');
  const [filter, setFilter] = useState('');
  const containing = useDebounced(filter.trim(), 200) || undefined;
  const recrawled = useStatus(({ changes }) => changes !== null);
  const pages = usePages(host, pattern, state, containing);
  const urls = useScanCommand(
    'listUrls',
    { crawl, host, pattern, state: state || undefined, containing, after: pages.cursor, limit: PAGE_SIZE },
    { pollMs: 2000 },
  );
  const holds = useHolds();

  const change: Column<UrlRow> = { title: t('change'), width: 92, cell: (row) => row.change && changeName(row.change) };
  const columns: Column<UrlRow>[] = [
    ...urlColumns(),
    ...(recrawled ? [change] : []),
    { title: common('depth'), width: 56, kind: 'number', cell: ({ depth }) => depth },
    {
      title: common('actions'),
      kind: 'actions',
      width: 96,
      cell: ({ url, state, revisit }) =>
        state !== 'blocked' && (
          <RowActions
            rule={`exact:${url}`}
            url={url}
            held={holds.has(`exact:${url}`)}
            queued={(revisit?.state ?? state) === 'queued'}
          />
        ),
    },
  ];
  const partial = urls.data?.complete === false;
  const tools = (
    <>
      {state === 'failed' && !containing && Boolean(urls.data?.rows.length) && (
        <Button onClick={() => retryFailed(crawl, pattern ?? host)}>{common('retryFailed')}</Button>
      )}
      <FilterInput label={t('filter')} value={filter} onChange={setFilter} />
      <StateFilter value={state} onChange={setState} />
      {partial ? <StillLooking /> : <Pager pages={pages} next={urls.data?.next} />}
    </>
  );
  return (
    <Panel title={t('urls')} tools={tools} className="grow">
      <Loaded query={urls}>
        {({ rows }) => (
          <Table
            key={`${pages.number} ${urls.isPlaceholderData} ${partial}`}
            label={t('urls')}
            columns={columns}
            rows={rows}
            keyOf={({ url }) => url}
            freezeInUse={state !== ''}
            empty={<Empty title={common(partial ? 'stillLooking' : 'noMatch')} />}
          />
        )}
      </Loaded>
    </Panel>
  );
}
