import type { ReactNode } from 'react';
import { isStoreAddress, type WorkerRow } from '../../../shared/cluster.ts';
import { api } from '../../api/client.ts';
import { loadLibrary, useCrawlId, useStatus } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatCount, formatDecimal, NONE } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { Button } from '../../ui/Button.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { t } from './text.ts';
import './cluster.css';

function hostsOf({ hosts, hostCount }: WorkerRow): string {
  return [...hosts, ...(hostCount > hosts.length ? ['…'] : [])].join(', ') || NONE;
}

/** Shown while a crawl in PostgreSQL is under way. */
export function WorkersPanel(): ReactNode {
  const crawl = useCrawlId();
  const shown = useStatus(({ phase }) => phase === 'running' || phase === 'paused') && isStoreAddress(crawl);
  const elsewhere = useStatus((status) => status.elsewhere);
  const workers = useCommand('listWorkers', shown ? { crawl } : null, { pollMs: 1000 });
  if (!shown) return null;

  const columns: Column<WorkerRow>[] = [
    { title: t('worker'), width: '24%', cell: ({ name }) => <span className="clip">{sanitize(name)}</span> },
    { title: t('rate'), width: 84, kind: 'number', cell: ({ pagesPerSecond }) => formatDecimal(pagesPerSecond) },
    { title: t('inFlight'), width: 72, kind: 'number', cell: ({ inFlight }) => formatCount(inFlight) },
    { title: t('hostCount'), width: 64, kind: 'number', cell: ({ hostCount }) => formatCount(hostCount) },
    {
      title: t('hosts'),
      cell: (worker) => (
        <span className="clip muted" title={hostsOf(worker)}>
          {hostsOf(worker)}
        </span>
      ),
    },
  ];
  const joinOrLeave = (): void =>
    runAction(() => api[elsewhere ? 'joinCrawl' : 'leaveCrawl']({ crawl }).then(loadLibrary));
  const tools = <Button onClick={joinOrLeave}>{t(elsewhere ? 'workHere' : 'stopHere')}</Button>;
  return (
    <Panel title={t('workers')} tools={tools} className="workers">
      <Loaded query={workers}>
        {(rows) => (
          <Table
            label={t('workers')}
            columns={columns}
            rows={rows}
            keyOf={({ id }) => id}
            empty={<Empty title={t('none')} />}
          />
        )}
      </Loaded>
    </Panel>
  );
}
