import { ListTree } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { countFetched } from '../../shared/urls.ts';
import { useCrawlId, useStatus } from '../state/library.ts';
import type { Focus } from '../state/navigation.ts';
import { nextOffset, usePages } from '../state/usePages.ts';
import { useQuery } from '../state/useQuery.ts';
import { common, stateName } from '../text/common.ts';
import { formatCount, formatPercent } from '../text/format.ts';
import { readable } from '../text/hostile.ts';
import { trapName, trapOver } from '../traps/standing.ts';
import { Button } from '../ui/Button.tsx';
import { Select } from '../ui/fields.tsx';
import { Empty, Loaded } from '../ui/notices.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Panel } from '../ui/Panel.tsx';
import { StateBar, sumCounts } from '../ui/states.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { pathOf } from '../ui/UrlLink.tsx';
import { groupByHost, isSwelling, type Line } from './grouping.ts';
import { Steering, useHolds } from './Steering.tsx';
import { t } from './text.ts';

const PAGE = 200;

const figure = (title: string, cell: (line: Line) => string): Column<Line> => ({
  title,
  cell,
  kind: 'number',
  width: 68,
});
const unlessZero = (count: number): string => (count > 0 ? formatCount(count) : '');

export function Patterns({ host, onOpen }: { host: string | undefined; onOpen: (focus: Focus) => void }): ReactElement {
  const crawl = useCrawlId();
  const running = useStatus(({ phase }) => phase === 'running');
  const [order, setOrder] = useState<'waiting' | 'size'>('waiting');
  const pages = usePages(host, order);
  const patterns = useQuery(
    'listPatterns',
    { crawl, host, order, offset: pages.cursor, limit: PAGE },
    { everyMs: 1500 },
  );
  const traps = useQuery('listTraps', { crawl }).data ?? [];
  const holds = useHolds();
  const largest = Math.max(1, ...(patterns.data?.rows ?? []).map(({ counts }) => sumCounts(counts)));

  const name = (line: Line): ReactElement => {
    const trap = !line.heading && trapOver(line, traps);
    const focus = { host: line.host, pattern: line.heading ? undefined : line.pattern };
    return (
      <span className={line.heading ? 'row' : 'row indented'}>
        <Button look="link" title={readable(line.pattern)} onClick={() => onOpen(focus)}>
          {line.heading ? line.host : pathOf(line.pattern)}
        </Button>
        {trap ? (
          <span className="tag warning">{trapName(trap)}</span>
        ) : (
          isSwelling(line) && <span className="tag warning">{t('swelling')}</span>
        )}
      </span>
    );
  };
  const columns: Column<Line>[] = [
    { title: t('hostAndPattern'), cell: name },
    {
      title: t('sizeColumn'),
      width: '16%',
      cell: ({ counts, heading }) => !heading && <StateBar counts={counts} share={sumCounts(counts) / largest} />,
    },
    figure(stateName('queued'), ({ counts }) => unlessZero(counts.queued)),
    figure(stateName('held'), ({ counts }) => unlessZero(counts.held)),
    figure(t('fetched'), ({ counts }) => unlessZero(countFetched(counts))),
    figure(t('growth'), ({ growth }) => (running && growth > 0 ? `+${formatCount(growth)}` : '')),
    figure(t('yield'), (line) => (line.yield === null ? '' : formatPercent(line.yield))),
    {
      title: common('actions'),
      kind: 'actions',
      width: 96,
      cell: ({ pattern, counts }) => <Steering rule={pattern} held={holds.has(pattern)} queued={counts.queued > 0} />,
    },
  ];
  const tools = (
    <>
      <Select
        aria-label={t('order')}
        choices={[
          ['waiting', t('waiting')],
          ['size', t('size')],
        ]}
        value={order}
        onChange={setOrder}
      />
      <Pager pages={pages} next={nextOffset(pages, PAGE, patterns.data?.total)} />
    </>
  );
  return (
    <Panel title={t('title')} tools={tools} className="grow">
      <Loaded query={patterns}>
        {({ rows }) => (
          <Table
            key={`${pages.number} ${patterns.pending}`}
            label={t('patterns')}
            columns={columns}
            rows={groupByHost(rows)}
            keyOf={(line) => `${line.heading} ${line.host} ${line.pattern}`}
            classOf={({ heading }) => (heading ? 'group' : undefined)}
            steady
            empty={<Empty icon={ListTree} title={t('none')} />}
          />
        )}
      </Loaded>
      <p className="note panel-foot">{t('key')}</p>
    </Panel>
  );
}
