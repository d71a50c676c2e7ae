import type { UseQueryResult } from '@tanstack/react-query';
import { MoveRight, TrendingDown, TrendingUp, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { CostRow, Costs } from '../../../shared/costs.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { BlockButton } from '../../features/rules/BlockDialog.tsx';
import { HoldButton, useHolds } from '../../features/rules/HoldButton.tsx';
import { trapName } from '../../features/traps/trap-rows.ts';
import { showScreen } from '../../state/navigation.ts';
import { common, stateName } from '../../text/common.ts';
import { formatCount, formatPercent } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { Address } from '../../ui/UrlLink.tsx';
import { SegmentedControl } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { t } from './text.ts';

export function showCost({ host, rule, trap }: CostRow): void {
  if (trap) showScreen('traps', { trap });
  else if (rule === host) showScreen('hosts', { host });
  // A row of merged filters is no stored pattern, so all those of its host are shown.
  else showScreen('frontier', { host, pattern: rule.endsWith('?{...}') ? undefined : rule });
}

/** Its share of all requests. The bar is scaled to the largest row, and split by what the requests brought. */
function Share({ row, largest }: { row: CostRow; largest: number }): ReactElement {
  const { requests, useful, wasted, share } = row;
  const parts = { indexed: useful, held: wasted, skipped: requests - useful - wasted };
  return (
    <span className="share" title={t('brought', { count: requests, useful, wasted })}>
      <span>{share < 0.005 ? `<${formatPercent(0.01)}` : formatPercent(share)}</span>
      <span className="share-track">
        <span className="state-bar" style={{ width: `${(requests / largest) * 100}%` }}>
          {Object.entries(parts).map(
            ([colour, count]) =>
              count > 0 && <span key={colour} style={{ flexGrow: count, background: `var(--${colour})` }} />,
          )}
        </span>
      </span>
    </span>
  );
}

function Queue({ row: { queued, queueTrend }, live }: { row: CostRow; live: boolean }): ReactElement {
  const Icon = queueTrend > 0 ? TrendingUp : queueTrend < 0 ? TrendingDown : MoveRight;
  const trend = t(queueTrend > 0 ? 'gaining' : queueTrend < 0 ? 'losing' : 'steady', { count: Math.abs(queueTrend) });
  const shown = live && queued > 0;
  return (
    <span className="queue-trend" title={shown ? trend : undefined}>
      {formatCount(queued)}
      {live && (
        <Icon
          {...(shown ? { role: 'img', 'aria-label': trend } : { visibility: 'hidden' })}
          color={queueTrend > 0 ? 'var(--held)' : 'var(--muted)'}
        />
      )}
    </span>
  );
}

/** "Costing you now": where the recent requests went. Once the run has ended, where all of them went. */
export function CostsPanel({ costs, traps }: { costs: UseQueryResult<Costs>; traps: TrapRow[] }): ReactElement {
  const [by, setBy] = useState<'patterns' | 'hosts'>('patterns');
  const [order, setOrder] = useState<'requests' | 'wasted'>('requests');
  const holds = useHolds();
  const live = costs.data?.seconds !== null;
  const rows = (costs.data?.[by] ?? []).toSorted((a, b) => b[order] - a[order]);
  const largest = Math.max(1, ...rows.map(({ requests }) => requests));
  const hasManyHosts = rows.some(({ host }) => host !== rows[0]?.host);
  const trapOf = (row: CostRow): TrapRow | undefined => traps.find(({ id }) => id === row.trap);
  const sortBy = (figure: typeof order): Column<CostRow>['sort'] => ({
    direction: order === figure ? 'descending' : undefined,
    choose: () => setOrder(figure),
  });

  const name = (row: CostRow): ReactElement => {
    const trap = trapOf(row);
    const tag = trap ? trapName(trap) : row.swelling && t('swelling');
    const Icon = trap ? TriangleAlert : TrendingUp;
    return (
      <span className={hasManyHosts ? 'row cost-name with-host' : 'row cost-name'}>
        <Button variant="link" aria-label={decodeAndSanitize(row.rule)} onClick={() => showCost(row)}>
          <Address url={row.rule} />
        </Button>
        {tag && (
          <span role="img" aria-label={tag} title={tag}>
            <Icon color="var(--held)" />
          </span>
        )}
      </span>
    );
  };
  const actions = (row: CostRow): ReactElement => {
    const trap = trapOf(row);
    const rule = trap?.suggestedRule ?? row.rule;
    return (
      <>
        {(row.queued > 0 || holds.has(rule)) && <HoldButton rule={rule} held={holds.has(rule)} />}
        <BlockButton rule={rule} note={trap && trapName(trap)} compact />
      </>
    );
  };
  const columns: Column<CostRow>[] = [
    { title: common(by === 'hosts' ? 'host' : 'pattern'), cell: name },
    { title: t('requests'), width: 96, sort: sortBy('requests'), cell: (row) => <Share {...{ row, largest }} /> },
    { title: t('useful'), width: 52, kind: 'number', cell: ({ useful }) => formatCount(useful) },
    {
      title: t('wasted'),
      width: 70,
      kind: 'number',
      sort: sortBy('wasted'),
      cell: ({ wasted }) => formatCount(wasted),
    },
    { title: stateName('queued'), width: 76, kind: 'number', cell: (row) => <Queue row={row} live={live} /> },
    { title: common('actions'), width: 68, kind: 'actions', cell: actions },
  ];
  const choices = (['patterns', 'hosts'] as const).map((choice) => [choice, t(choice)] as const);
  return (
    <Panel
      title={t(live ? 'costsNow' : 'costsInAll')}
      tools={<SegmentedControl label={t('costsBy')} value={by} choices={choices} onChange={setBy} />}
    >
      <Loaded query={costs}>
        {({ seconds, requests, wasted }) => (
          <>
            <Table
              key={by}
              label={t(by)}
              columns={columns}
              rows={rows}
              keyOf={({ rule, trap }) => trap ?? rule}
              freezeInUse
              empty={<Empty title={t('noRequests')} />}
            />
            {requests > 0 && (
              <p className="note panel-foot clip" title={t('wastedMeaning')}>
                {t(seconds === null ? 'allFetched' : 'recentRequests', {
                  count: requests,
                  seconds: seconds ?? 0,
                  share: formatPercent(wasted / requests),
                })}
              </p>
            )}
          </>
        )}
      </Loaded>
    </Panel>
  );
}
