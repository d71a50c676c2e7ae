import { useEffect, useId, useRef, type KeyboardEvent, type MouseEvent, type ReactElement } from 'react';
import type { PageList } from '../../../shared/pages.ts';
import { toProblem } from '../../../shared/problem.ts';
import { useCrawlId } from '../../state/library.ts';
import { inspect } from '../../state/navigation.ts';
import { TabStop } from '../../ui/Button.tsx';
import { Failure } from '../../ui/notices.tsx';
import { Cell, isNumeric } from './Cell.tsx';
import { Heading, type HeadingActions } from './Heading.tsx';
import type { ShownColumn } from './layout.ts';
import { afterKey, choose, NO_SELECTION, withAll, type Selection } from './selection.ts';
import { t } from './text.ts';
import { useRows } from './useRows.ts';
import { useRowWindow } from './useRowWindow.ts';

const CHECKBOX_WIDTH_PX = 34;

interface Props extends HeadingActions {
  list: PageList;
  /** When it changes, the table goes back to its first row. */
  queryKey: string;
  columns: ShownColumn[];
  selection: Selection;
  onSelect: (selection: Selection) => void;
  onCopy: () => void;
  /** The pointer is over the rows, or they are scrolled. */
  onUse: (inUse: boolean) => void;
  onRefresh: () => void;
}

/** Draws and loads only the rows in view. The table is one stop for Tab, and the keys move a cursor in it. */
export function Grid({
  list,
  queryKey,
  columns,
  selection,
  onSelect,
  onCopy,
  onUse,
  onRefresh,
  ...heading
}: Props): ReactElement {
  const { total, listing } = list;
  const crawl = useCrawlId();
  const id = useId();
  const view = useRowWindow(total);
  const table = useRef<HTMLTableElement>(null);
  const { rowAt, error } = useRows(listing, [...columns.map(({ name }) => name), 'titleTag'], view);
  const positions = Array.from({ length: view.count }, (_, step) => view.first + step);

  const isScrolled = view.first > 0;
  useEffect(() => onUse(isScrolled), [isScrolled, onUse]);
  useEffect(() => void table.current?.parentElement?.scrollTo({ top: 0 }), [queryKey]);
  // An erasure drops the listings, since their rows may be gone.
  const hasLapsed = error !== null && toProblem(error).code === 'listing-lapsed';
  useEffect(() => void (hasLapsed && onRefresh()), [hasLapsed, onRefresh]);

  function open(position: number): void {
    const row = rowAt(position);
    if (row) inspect(crawl, row.url);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== table.current || total === 0 || event.altKey) return;
    // By the key's place, since under a Korean layout its letter is another.
    const shortcut =
      event.ctrlKey || event.metaKey
        ? (/^[a-z]$/i.test(event.key) ? event.key : event.code.slice(3)).toLowerCase()
        : '';
    const next = shortcut === 'a' ? withAll(selection, total) : afterKey(selection, event, total, view.pageRows);
    if (next) onSelect(next);
    else if (shortcut === 'c' && selection.rows.size > 0) onCopy();
    else if (event.key === 'Enter') open(selection.cursor);
    else return;
    event.preventDefault();
    if (next && shortcut !== 'a') view.scrollTo(Math.max(next.cursor, 0));
  }

  /** A plain click on an address opens it. Any other selects. */
  function onClick(event: MouseEvent, position: number): void {
    const { target, shiftKey, ctrlKey, metaKey } = event;
    const keep = ctrlKey || metaKey || (target as Element).closest('.check') !== null;
    if (!keep && !shiftKey && (target as Element).closest('button')) return;
    event.stopPropagation();
    onSelect(choose(selection, position, { extend: shiftKey, keep }));
    table.current?.focus({ preventScroll: true });
  }

  if (error && !hasLapsed) return <Failure problem={toProblem(error)} />;
  const hasAll = total > 0 && selection.rows.size === total;
  return (
    <div ref={view.attach} className={total > 0 ? 'table pages-table' : 'table pages-table no-rows'}>
      <table
        ref={table}
        role="grid"
        tabIndex={0}
        aria-label={t('title')}
        aria-rowcount={total + 1}
        aria-multiselectable
        aria-activedescendant={positions.includes(selection.cursor) ? `${id}-${selection.cursor}` : undefined}
        style={{ width: columns.reduce((sum, { width }) => sum + width, CHECKBOX_WIDTH_PX) }}
        onKeyDown={onKeyDown}
      >
        <thead>
          <tr aria-rowindex={1}>
            <td className="check" style={{ width: CHECKBOX_WIDTH_PX }}>
              <input
                type="checkbox"
                aria-label={t('selectAll')}
                checked={hasAll}
                ref={(box) => void (box && (box.indeterminate = selection.rows.size > 0 && !hasAll))}
                onChange={() => onSelect(hasAll ? NO_SELECTION : withAll(selection, total))}
              />
            </td>
            {columns.map((column) => (
              <Heading key={column.name} column={column} columns={columns} {...heading} />
            ))}
          </tr>
        </thead>
        <tbody onPointerEnter={() => onUse(true)} onPointerLeave={() => onUse(isScrolled)}>
          <tr aria-hidden style={{ height: view.abovePx }} />
          <TabStop value={false}>
            {positions.map((position) => {
              const row = rowAt(position);
              const isSelected = selection.rows.has(position);
              return (
                <tr
                  key={position}
                  id={`${id}-${position}`}
                  className={`${isSelected ? 'selected' : ''} ${position === selection.cursor ? 'cursor' : ''}`}
                  aria-rowindex={position + 2}
                  aria-selected={isSelected}
                  onClickCapture={(event) => onClick(event, position)}
                  onDoubleClick={({ target }) => (target as Element).closest('.check') ?? open(position)}
                >
                  <td className="check">
                    {row && (
                      <input
                        type="checkbox"
                        tabIndex={-1}
                        aria-label={t('select', { what: row.url })}
                        checked={isSelected}
                        readOnly
                      />
                    )}
                  </td>
                  {columns.map(({ name }) => (
                    <td key={name} className={isNumeric(name) ? 'number' : undefined}>
                      {row && <Cell row={row} column={name} />}
                    </td>
                  ))}
                </tr>
              );
            })}
          </TabStop>
          <tr aria-hidden style={{ height: view.belowPx }} />
        </tbody>
      </table>
    </div>
  );
}
