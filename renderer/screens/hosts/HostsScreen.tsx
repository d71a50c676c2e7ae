import { useState, type ReactElement } from 'react';
import type { HostRow } from '../../../shared/progress.ts';
import { countFetched, countWaiting } from '../../../shared/urls.ts';
import { HostStatus } from '../../features/hosts/HostStatus.tsx';
import { t as hostsText } from '../../features/hosts/text.ts';
import { useCrawlId } from '../../state/library.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { common, stateName } from '../../text/common.ts';
import { formatCount } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { FilterInput } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { StateBar } from '../../ui/states.tsx';
import { HostDetails } from './HostDetails.tsx';
import { t } from './text.ts';
import './hosts.css';

const PAGE_SIZE = 200;

export function HostsScreen(): ReactElement {
  const crawl = useCrawlId();
  const [chosen, setChosen] = useState(useNavigation((navigation) => navigation.params.host));
  const [filter, setFilter] = useState('');
  const pages = usePages(filter);
  const hosts = useCommand(
    'listHosts',
    { crawl, filter: filter.trim(), offset: pages.cursor, limit: PAGE_SIZE },
    { pollMs: 1000 },
  );
  const rows = hosts.data?.rows ?? [];
  const selected =
    rows.find(({ host }) => host === chosen) ?? rows.find(({ wait }) => wait?.kind === 'parked') ?? rows[0];
  // Pin the default selection, or the details would jump whenever another host becomes the busiest.
  if (selected && chosen === undefined) setChosen(selected.host);

  const columns: Column<HostRow>[] = [
    {
      title: common('host'),
      cell: ({ host }) => (
        <Button variant="link" title={host} aria-current={host === selected?.host} onClick={() => setChosen(host)}>
          {host}
        </Button>
      ),
    },
    { title: t('progress'), width: '16%', cell: ({ counts }) => <StateBar counts={counts} /> },
    { title: t('fetched'), width: 68, kind: 'number', cell: ({ counts }) => formatCount(countFetched(counts)) },
    { title: stateName('queued'), width: 68, kind: 'number', cell: (row) => formatCount(countWaiting(row)) },
    { title: hostsText('now'), width: '32%', cell: (row) => <HostStatus row={row} /> },
  ];
  const tools = (
    <>
      <FilterInput label={t('filter')} value={filter} onChange={setFilter} />
      <Pager pages={pages} next={nextOffset(pages, PAGE_SIZE, hosts.data?.total)} />
    </>
  );
  return (
    <div className={selected ? 'screen split hosts-screen' : 'screen'}>
      <Panel title={t('title')} tools={tools} className="grow">
        <Loaded query={hosts}>
          {() => (
            <Table
              key={`${pages.number} ${hosts.isPlaceholderData}`}
              label={t('title')}
              columns={columns}
              rows={rows}
              keyOf={({ host }) => host}
              classOf={({ host }) => (host === selected?.host ? 'selected' : undefined)}
              onChoose={({ host }) => setChosen(host)}
              freezeInUse
              empty={<Empty title={filter ? common('noMatch') : hostsText('none')} />}
            />
          )}
        </Loaded>
      </Panel>
      {selected && <HostDetails key={selected.host} row={selected} />}
    </div>
  );
}
