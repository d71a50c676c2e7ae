import type { ReactElement } from 'react';
import type { HostOrder, HostRow } from '../../../shared/progress.ts';
import { describeRange } from '../../../shared/text/time-left.ts';
import { countFetched, countWaiting } from '../../../shared/urls.ts';
import { HostStatus } from '../../features/hosts/HostStatus.tsx';
import { t as hostsText } from '../../features/hosts/text.ts';
import { stateName } from '../../text/common.ts';
import { formatCount, formatDecimal, formatPercent } from '../../text/format.ts';
import { language } from '../../text/translate.ts';
import type { Column } from '../../ui/Table.tsx';
import { StateBar } from '../../ui/states.tsx';
import { t } from './text.ts';

/** One broken link among a host's latest requests is not worth a tag. */
const MIN_SHOWN_ERROR_SHARE = 0.1;

function Errors({ row: { counts, rates } }: { row: HostRow }): ReactElement {
  const share = rates?.errorShare ?? 0;
  return (
    <span className="host-errors" title={t('errorsMeaning', { count: counts.failed, share: formatPercent(share) })}>
      {share >= MIN_SHOWN_ERROR_SHARE && counts.queued > 0 && <span className="tag bad">{formatPercent(share)}</span>}
      {counts.failed > 0 && formatCount(counts.failed)}
    </span>
  );
}

const formatRate = (rate: number): string => (rate === 0 ? '' : rate < 10 ? formatDecimal(rate) : formatCount(rate));

/** The columns after the host's name. */
export function figureColumns(sortBy: (order: HostOrder) => Column<HostRow>['sort']): Column<HostRow>[] {
  const figure = (order: HostOrder, title: string, width: number, cell: Column<HostRow>['cell']): Column<HostRow> => ({
    ...{ title, width, cell },
    kind: 'number',
    sort: sortBy(order),
  });
  return [
    { title: t('progress'), width: '8%', cell: ({ counts }) => <StateBar counts={counts} /> },
    figure('fetched', t('fetched'), 72, ({ counts }) => formatCount(countFetched(counts))),
    figure('queued', stateName('queued'), 72, (row) => formatCount(countWaiting(row))),
    figure('rate', t('rate'), 72, (row) => formatRate(row.requestsPerMinute)),
    figure('errors', t('errors'), 78, (row) => <Errors row={row} />),
    figure('time-left', t('timeLeft'), 104, ({ timeLeft }) => timeLeft && describeRange(timeLeft, language())),
    { title: hostsText('now'), width: '29%', cell: (row) => <HostStatus row={row} /> },
  ];
}
