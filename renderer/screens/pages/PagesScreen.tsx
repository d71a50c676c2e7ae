import { Ban, Copy, Download, Plus, RefreshCw, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { isTextual, PageQuery, type PageColumn, type PageExport, type PageFilter } from '../../../shared/pages.ts';
import { exportToFile } from '../../features/export/actions.ts';
import { showDialog } from '../../state/dialogs.ts';
import { useCrawlId } from '../../state/library.ts';
import { reportError, runAction } from '../../state/toasts.ts';
import { useDebounced } from '../../state/useDebounced.ts';
import { useRetainedState } from '../../state/useRetainedState.ts';
import { common } from '../../text/common.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { FilterInput } from '../../ui/fields.tsx';
import { Empty, Loaded } from '../../ui/notices.tsx';
import { ColumnMenu } from './ColumnMenu.tsx';
import { FilterDialog, newFilter } from './FilterDialog.tsx';
import { FilterChips, PresetSelect } from './Filters.tsx';
import { Grid } from './Grid.tsx';
import { blockRows, copyAddresses, fetchRowsAgain, type SelectedRows } from './actions.ts';
import { useColumns } from './layout.ts';
import { t } from './text.ts';
import { useListing } from './useListing.ts';
import './pages.css';

const TYPING_PAUSE_MS = 150;

/** Text starts from A and figures from the largest. A third click brings back the order of discovery. */
function nextSort({ sort, descending }: PageQuery, column: PageColumn): Pick<PageQuery, 'sort' | 'descending'> {
  const startsDescending = !isTextual(column);
  if (sort !== column) return { sort: column, descending: startsDescending };
  return descending === startsDescending ? { sort, descending: !descending } : { sort: undefined, descending: false };
}

function ExportMenu({ label, table }: { label: string; table: () => Partial<PageExport> }): ReactElement {
  const crawl = useCrawlId();
  const save = (format: 'csv' | 'jsonl'): void =>
    void exportToFile({ crawl, what: 'urls', format, table: { ...PageQuery.parse({}), ...table() } }).catch(
      reportError,
    );
  return (
    <Menu trigger={<Button icon={Download}>{label}</Button>}>
      <MenuItem label={t('csv')} onSelect={() => save('csv')} />
      <MenuItem label={t('jsonl')} onSelect={() => save('jsonl')} />
    </Menu>
  );
}

export function PagesScreen(): ReactElement {
  const crawl = useCrawlId();
  const [typed, setQuery] = useRetainedState(`pages ${crawl}`, PageQuery.parse({}));
  const query = { ...typed, text: useDebounced(typed.text.trim(), TYPING_PAUSE_MS) };
  const change = (part: Partial<PageQuery>): void => setQuery((before) => ({ ...before, ...part }));
  const columns = useColumns();
  const [inUse, setInUse] = useState(false);
  const { latest, shown, selection, select, isBehind, refresh } = useListing(query, inUse);

  const filtering = { filters: query.filters, onChange: (filters: PageFilter[]) => change({ filters }) };
  const addFilter = (column: PageColumn): void =>
    showDialog(
      <FilterDialog
        initial={newFilter(column)}
        isNew
        onApply={(filter) => change({ filters: [...query.filters, filter] })}
      />,
    );

  const { total = 0, urls = 0, listing = 0 } = shown?.list ?? {};
  const selected: SelectedRows = { crawl, listing, rows: selection.rows };
  const deselect = (): void => select({ ...selection, rows: new Set() });
  const copy = (): void => void copyAddresses(selected).catch(reportError);
  const names = columns.map(({ name }) => name);

  return (
    <div className="screen pages">
      <div className="row">
        <FilterInput label={t('find')} value={typed.text} onChange={(text) => change({ text })} />
        <PresetSelect {...filtering} />
        <Button icon={Plus} onClick={() => addFilter('status')}>
          {t('addFilter')}
        </Button>
        <span className="grow" />
        <ColumnMenu columns={columns} />
        <ExportMenu label={common('export')} table={() => ({ ...query, columns: names })} />
      </div>
      <FilterChips {...filtering} />
      <div className="panel grow" aria-busy={latest.isPlaceholderData}>
        <Loaded query={latest}>
          {() =>
            shown && (
              <Grid
                {...{ ...shown, columns, selection, query }}
                onSelect={select}
                onCopy={copy}
                onUse={setInUse}
                onRefresh={refresh}
                onSort={(column) => change(nextSort(query, column))}
                onFilter={addFilter}
              />
            )
          }
        </Loaded>
        {shown && total === 0 && <Empty title={urls === 0 ? t('none') : common('noMatch')} />}
        <div className="panel-foot row">
          <span className="muted" role="status">
            {selection.rows.size > 0 && <strong>{t('selected', { count: selection.rows.size })} · </strong>}
            {shown && t(total === urls ? 'total' : 'some', { total, count: urls })}
          </span>
          {isBehind && <Button variant="quiet" icon={RefreshCw} label={t('behind')} onClick={refresh} />}
          <span className="grow" />
          {selection.rows.size > 0 && (
            <>
              <Button icon={RefreshCw} onClick={() => runAction(() => fetchRowsAgain(selected).then(deselect))}>
                {t('fetchAgain')}
              </Button>
              <Button icon={Ban} onClick={() => runAction(() => blockRows(selected).then(deselect))}>
                {common('block')}
              </Button>
              <Button icon={Copy} onClick={copy}>
                {t('copy')}
              </Button>
              <ExportMenu
                label={t('exportSelected')}
                table={() => ({ listing, columns: names, positions: [...selection.rows] })}
              />
              <Button variant="quiet" icon={X} label={t('deselect')} onClick={deselect} />
            </>
          )}
        </div>
      </div>
    </div>
  );
}
