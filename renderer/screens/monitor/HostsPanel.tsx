import { countWaiting } from '../../../shared/urls.ts';
import type { ReactElement } from 'react';
import { MAX_HOSTS_PER_EVENT } from '../../../shared/events.ts';
import type { HostRow } from '../../../shared/progress.ts';
import { HostStatus } from '../../features/hosts/HostStatus.tsx';
import { t as hostsText } from '../../features/hosts/text.ts';
import { useCrawlId, useStatus } from '../../state/library.ts';
import { useLive } from '../../state/live.ts';
import { showScreen } from '../../state/navigation.ts';
import { useCommand } from '../../state/useCommand.ts';
import { common, stateName } from '../../text/common.ts';
import { formatCount } from '../../text/format.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { Empty } from '../../ui/notices.tsx';
import { t } from './text.ts';

const byName = new Intl.Collator('en', { numeric: true }).compare;

export function HostsPanel(): ReactElement {
  const crawl = useCrawlId();
  const live = useLive(({ hosts }) => hosts);
  const streaming = useStatus(({ phase, elsewhere }) => phase === 'running' && !elsewhere) && live.length > 0;
  const stored = useCommand(
    'listHosts',
    { crawl, limit: MAX_HOSTS_PER_EVENT },
    { pollMs: streaming ? undefined : 2000 },
  );
  const rows = streaming ? live : (stored.data?.rows ?? []);
  const columns: Column<HostRow>[] = [
    {
      title: common('host'),
      cell: ({ host }) => (
        <Button variant="link" title={host} onClick={() => showScreen('hosts', { host })}>
          {host}
        </Button>
      ),
    },
    { title: stateName('queued'), width: 58, kind: 'number', cell: (row) => formatCount(countWaiting(row)) },
    { title: hostsText('now'), width: '50%', cell: (row) => <HostStatus row={row} /> },
  ];
  return (
    <Panel title={t('hosts')}>
      <Table
        label={t('hosts')}
        columns={columns}
        rows={rows.toSorted(
          (a, b) => Number(countWaiting(b) > 0) - Number(countWaiting(a) > 0) || byName(a.host, b.host),
        )}
        keyOf={({ host }) => host}
        freezeInUse
        empty={<Empty title={hostsText('none')} />}
      />
    </Panel>
  );
}
