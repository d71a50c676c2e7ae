import { X } from 'lucide-react';
import { useContext, useState, type ReactElement } from 'react';
import type { HostOrder, HostRow } from '../../../shared/progress.ts';
import { t as hostsText } from '../../features/hosts/text.ts';
import { useCrawlId } from '../../state/library.ts';
import { useNavigation } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { common } from '../../text/common.ts';
import { Button, TabStop } from '../../ui/Button.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { FilterInput } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { HostActions } from './HostActions.tsx';
import { HostDetails } from './HostDetails.tsx';
import { figureColumns } from './columns.tsx';
import { t } from './text.ts';
import './hosts.css';

const PAGE_SIZE = 200;

function Tick({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange(on: boolean): void;
}): ReactElement {
  return (
    <input
      type="checkbox"
      aria-label={label}
      tabIndex={useContext(TabStop) ? undefined : -1}
      checked={value}
      onChange={({ target }) => onChange(target.checked)}
    />
  );
}

export function HostsScreen(): ReactElement {
  const crawl = useCrawlId();
  const [chosen, setChosen] = useState(useNavigation((navigation) => navigation.params.host));
  const [filter, setFilter] = useState('');
  const [sorting, setSorting] = useState<{ order?: HostOrder; reverse?: boolean }>({});
  // The rows are kept, since a ticked host may be filtered out or move to another page.
  const [ticked, setTicked] = useState<HostRow[]>([]);
  const pages = usePages(filter, `${sorting.order} ${sorting.reverse}`);
  const hosts = useCommand(
    'listHosts',
    { crawl, filter: filter.trim(), ...sorting, offset: pages.cursor, limit: PAGE_SIZE },
    { pollMs: 1000 },
  );
  const rows = hosts.data?.rows ?? [];
  const selected =
    rows.find(({ host }) => host === chosen) ?? rows.find(({ wait }) => wait?.kind === 'parked') ?? rows[0];
  // Pin the default selection, or the details would jump whenever another host becomes the busiest.
  if (selected && chosen === undefined) setChosen(selected.host);

  const isIn = (list: HostRow[]) => (row: HostRow) => list.some(({ host }) => host === row.host);
  const tick = (some: HostRow[], on: boolean): void =>
    setTicked([...ticked.filter((row) => !isIn(some)(row)), ...(on ? some : [])]);
  const sortBy = (order: HostOrder): Column<HostRow>['sort'] => {
    const ascending = (order === 'host') !== (sorting.reverse === true);
    return {
      direction: sorting.order !== order ? undefined : ascending ? 'ascending' : 'descending',
      choose: () => setSorting({ order, reverse: sorting.order === order && !sorting.reverse }),
    };
  };
  const columns: Column<HostRow>[] = [
    {
      title: t('tickAll'),
      heading: <Tick label={t('tickAll')} value={rows.every(isIn(ticked))} onChange={(on) => tick(rows, on)} />,
      width: 34,
      cell: (row) => (
        <Tick label={t('tick', { host: row.host })} value={isIn(ticked)(row)} onChange={(on) => tick([row], on)} />
      ),
    },
    {
      title: common('host'),
      sort: sortBy('host'),
      cell: ({ host }) => (
        <Button variant="link" title={host} aria-current={host === selected?.host} onClick={() => setChosen(host)}>
          {host}
        </Button>
      ),
    },
    ...figureColumns(sortBy),
  ];
  const tools = (
    <>
      {ticked.length > 0 && (
        <div className="row" role="group" aria-label={t('ticked', { count: ticked.length })}>
          <Button variant="quiet" icon={X} title={t('untick')} onClick={() => setTicked([])}>
            {t('ticked', { count: ticked.length })}
          </Button>
          <HostActions rows={ticked.map((old) => rows.find(({ host }) => host === old.host) ?? old)} />
        </div>
      )}
      <FilterInput label={t('filter')} value={filter} onChange={setFilter} />
      <Pager pages={pages} next={nextOffset(pages, PAGE_SIZE, hosts.data?.total)} />
    </>
  );
  return (
    <div className="screen hosts-screen">
      <Panel title={t('title')} tools={tools} className="grow">
        <Loaded query={hosts}>
          {() => (
            <Table
              key={pages.number}
              label={t('title')}
              columns={columns}
              rows={rows}
              keyOf={({ host }) => host}
              classOf={({ host }) => (host === selected?.host ? 'selected' : undefined)}
              onChoose={({ host }) => setChosen(host)}
              freezeInUse={!hosts.isPlaceholderData}
              empty={<Empty title={filter ? common('noMatch') : hostsText('none')} />}
            />
          )}
        </Loaded>
      </Panel>
      {selected && <HostDetails key={selected.host} row={selected} />}
    </div>
  );
}
