import { Activity, Download, Server, TriangleAlert, User } from 'lucide-react';
import type { ReactElement } from 'react';
import { LogKind, type LogEntry } from '../../../shared/progress.ts';
import { describeLogEntry } from '../../../shared/text/log.ts';
import { UrlState } from '../../../shared/urls.ts';
import { ExportDialog } from '../../features/export/ExportDialog.tsx';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { useScanCommand } from '../../state/useCommand.ts';
import { useDebounced } from '../../state/useDebounced.ts';
import { usePages } from '../../state/usePages.ts';
import { useRetainedState } from '../../state/useRetainedState.ts';
import { common } from '../../text/common.ts';
import { formatMoment } from '../../text/format.ts';
import { decodeAndSanitize } from '../../text/sanitize.ts';
import { language } from '../../text/translate.ts';
import { Button } from '../../ui/Button.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { Panel } from '../../ui/Panel.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { UrlLink } from '../../ui/UrlLink.tsx';
import { FilterInput, Select } from '../../ui/fields.tsx';
import { Empty, Loaded, StillLooking } from '../../ui/notices.tsx';
import { StateIcon } from '../../ui/states.tsx';
import { Diagnostics } from './Diagnostics.tsx';
import { t } from './text.ts';
import './log.css';

const PAGE_SIZE = 500;
const kindIcons = { decision: Activity, crawl: Activity, operator: User, host: Server, trap: TriangleAlert };

function LogMessage({ entry }: { entry: LogEntry }): ReactElement {
  const state = entry.kind === 'decision' ? UrlState.safeParse(entry.code).data : undefined;
  const Icon = kindIcons[entry.kind];
  const text = decodeAndSanitize(describeLogEntry(entry, language()));
  return (
    <span className="row" title={text}>
      {state ? <StateIcon state={state} /> : <Icon color="var(--muted)" />}
      <span className="clip">{text}</span>
    </span>
  );
}

export function LogScreen(): ReactElement {
  const crawl = useCrawlId();
  const [kind, setKind] = useRetainedState<LogKind | ''>(`log kind ${crawl}`, '');
  const [filter, setFilter] = useRetainedState(`log filter ${crawl}`, '');
  const appliedFilter = useDebounced(filter.trim(), 200);
  const pages = usePages(kind, appliedFilter);
  const log = useScanCommand(
    'listLog',
    {
      crawl,
      kind: kind || undefined,
      filter: appliedFilter,
      language: language(),
      before: pages.cursor,
      limit: PAGE_SIZE,
    },
    { pollMs: pages.number === 1 ? 2000 : undefined },
  );
  const columns: Column<LogEntry>[] = [
    { title: t('time'), width: 142, cell: ({ at }) => <span className="muted">{formatMoment(at)}</span> },
    { title: t('what'), cell: (entry) => <LogMessage entry={entry} /> },
  ];
  // Drop the URL column when the chosen kind of entry has no URLs, to leave the messages more width.
  if (!kind || log.data?.rows.some(({ url }) => url))
    columns.push({ title: common('url'), width: '38%', cell: ({ url }) => url && <UrlLink url={url} /> });
  const partial = log.data?.complete === false;
  const tools = (
    <>
      <FilterInput label={t('filter')} value={filter} onChange={setFilter} />
      <Select
        aria-label={t('kind')}
        choices={[['', t('everything')], ...LogKind.options.map((each) => [each, t(each)] as const)]}
        value={kind}
        onChange={setKind}
      />
      <Button icon={Download} onClick={() => showDialog(<ExportDialog crawl={crawl} initial="log" />)}>
        {common('export')}…
      </Button>
      {partial ? <StillLooking /> : <Pager pages={pages} next={log.data?.next} />}
    </>
  );
  return (
    <div className="screen">
      <Panel title={t('title')} tools={tools} className="grow">
        <Loaded query={log}>
          {({ rows }) => (
            <Table
              key={`${pages.number} ${log.isPlaceholderData} ${partial}`}
              label={t('title')}
              columns={columns}
              rows={rows}
              keyOf={({ id }) => String(id)}
              freezeInUse
              empty={<Empty title={common(partial ? 'stillLooking' : 'noMatch')} />}
            />
          )}
        </Loaded>
      </Panel>
      <Diagnostics />
    </div>
  );
}
