import { explainQueue, TrapStanding } from '../../features/traps/TrapStanding.tsx';
import { ListTree } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { countFetched, countWaiting } from '../../../shared/urls.ts';
import { useHolds } from '../../features/rules/HoldButton.tsx';
import { trapName } from '../../features/traps/trap-rows.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { showScreen, type ScreenParams } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { nextOffset, usePages } from '../../state/usePages.ts';
import { common, stateName } from '../../text/common.ts';
import { formatCount, formatPercent } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { pathOf } from '../../ui/UrlLink.tsx';
import { Select } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { StateBar } from '../../ui/states.tsx';
import { sumCounts } from '../../util/counts.ts';
import { RowActions } from './RowActions.tsx';
import { groupByHost, isSwelling, type PatternLine } from './grouping.ts';
import { t } from './text.ts';

const PAGE_SIZE = 400;

const numberColumn = (title: string, cell: (line: PatternLine) => string): Column<PatternLine> => ({
  title,
  cell,
  kind: 'number',
  width: 64,
});
const hasBar = ({ kind }: PatternLine): boolean => kind === 'pattern' || kind === 'trap';
const unlessZero = (count: number): string => (count > 0 ? formatCount(count) : '');

interface Props {
  host: string | undefined;
  onOpen: (params: ScreenParams) => void;
}

export function Patterns({ host, onOpen }: Props): ReactElement {
  const crawl = useCrawlId();
  const running = useStatus(({ phase }) => phase === 'running');
  const [order, setOrder] = useState<'waiting' | 'size'>('waiting');
  const pages = usePages(host, order);
  const patterns = useCommand(
    'listPatterns',
    { crawl, host, order, offset: pages.cursor, limit: PAGE_SIZE },
    { pollMs: 1500 },
  );
  const traps = useCommand('listTraps', { crawl }, { pollMs: 3000 }).data ?? [];
  const hosts = useCommand('listHosts', { crawl, filter: host }, { pollMs: 1500 }).data?.rows ?? [];
  const holds = useHolds();
  const lines = groupByHost(patterns.data?.rows ?? [], hosts, traps);
  const largest = Math.max(1, ...lines.filter(hasBar).map(({ counts }) => sumCounts(counts)));

  const name = (line: PatternLine): ReactElement => {
    const { kind, pattern, trap } = line;
    return (
      <span className={kind === 'host' ? 'row' : 'row indented'}>
        <Button
          variant="link"
          className={kind === 'rest' ? 'accent' : ''}
          title={decodeAndSanitize(pattern)}
          onClick={() =>
            kind === 'trap'
              ? showScreen('traps', { trap: trap?.id })
              : onOpen({ host: line.host, pattern: kind === 'pattern' ? pattern : undefined })
          }
        >
          {kind === 'rest' ? t('rest') : pathOf(pattern)}
        </Button>
        {trap ? (
          <>
            <span className="tag warning">{trapName(trap)}</span>
            {explainQueue(trap) && <TrapStanding trap={trap} />}
          </>
        ) : (
          kind === 'pattern' && isSwelling(line) && <span className="tag warning">{t('swelling')}</span>
        )}
      </span>
    );
  };
  const columns: Column<PatternLine>[] = [
    { title: t('hostAndPattern'), cell: name },
    {
      title: t('sizeColumn'),
      width: '13%',
      cell: (line) => hasBar(line) && <StateBar counts={line.counts} share={sumCounts(line.counts) / largest} />,
    },
    numberColumn(stateName('queued'), (line) => unlessZero(countWaiting(line))),
    numberColumn(stateName('held'), ({ counts }) => unlessZero(counts.held)),
    numberColumn(t('fetched'), ({ counts }) => unlessZero(countFetched(counts))),
    numberColumn(t('growth'), ({ growth }) => (running && growth > 0 ? `+${formatCount(growth)}` : '')),
    numberColumn(t('yield'), (line) => (line.yield === null ? '' : formatPercent(line.yield))),
    {
      title: common('actions'),
      kind: 'actions',
      width: 96,
      cell: ({ kind, pattern, ...progress }) =>
        kind !== 'rest' && <RowActions rule={pattern} held={holds.has(pattern)} queued={countWaiting(progress) > 0} />,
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
      <Pager pages={pages} next={nextOffset(pages, PAGE_SIZE, patterns.data?.total)} />
    </>
  );
  return (
    <Panel title={t('title')} tools={tools} className="grow">
      <Loaded query={patterns}>
        {() => (
          <Table
            key={`${pages.number} ${patterns.isPlaceholderData}`}
            label={t('patterns')}
            columns={columns}
            rows={lines}
            keyOf={(line) => `${line.kind} ${line.host} ${line.pattern}`}
            classOf={({ kind }) => (kind === 'host' ? 'group' : undefined)}
            freezeInUse
            empty={<Empty icon={ListTree} title={t('none')} />}
          />
        )}
      </Loaded>
      <p className="note panel-foot">{t('legend')}</p>
    </Panel>
  );
}
