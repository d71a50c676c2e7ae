import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ChevronDown,
  ChevronsLeftRight,
  ChevronsRightLeft,
  EyeOff,
  ListFilter,
} from 'lucide-react';
import type { DragEvent, PointerEvent, ReactElement } from 'react';
import type { PageColumn, PageQuery } from '../../../shared/pages.ts';
import { applyPreferences } from '../../state/preferences.ts';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';
import { isNumeric } from './Cell.tsx';
import { clampWidth, moved, saveColumns, type ShownColumn } from './layout.ts';
import { columnName, t } from './text.ts';

const WIDTH_STEP = 1.5;
const DRAGGED_COLUMN = 'application/x-crawldeck-column';

export interface HeadingActions {
  query: PageQuery;
  onSort: (column: PageColumn) => void;
  onFilter: (column: PageColumn) => void;
}

interface Props extends HeadingActions {
  column: ShownColumn;
  columns: ShownColumn[];
}

/** A click sorts, and the menu does from the keyboard what dragging the heading or its edge does. */
export function Heading({ column, columns, query, onSort, onFilter }: Props): ReactElement {
  const { name, width } = column;
  const at = columns.indexOf(column);
  const direction = query.sort !== name ? undefined : query.descending ? 'descending' : 'ascending';
  const Arrow = query.descending ? ArrowDown : ArrowUp;
  const resized = (to: number): ShownColumn[] => columns.with(at, { name, width: clampWidth(to) });

  function acceptColumn(event: DragEvent): void {
    if (at > 0 && event.dataTransfer.types.includes(DRAGGED_COLUMN)) event.preventDefault();
  }

  function startResizing({ currentTarget: edge, clientX: start, pointerId }: PointerEvent<HTMLElement>): void {
    let latest = columns;
    edge.setPointerCapture(pointerId);
    edge.onpointermove = ({ clientX }) =>
      applyPreferences({ pageColumns: (latest = resized(width + clientX - start)) });
    edge.addEventListener(
      'lostpointercapture',
      () => {
        edge.onpointermove = null;
        saveColumns(latest);
      },
      { once: true },
    );
  }

  return (
    <th
      className={isNumeric(name) ? 'number' : undefined}
      style={{ width }}
      aria-sort={direction}
      onDragEnter={acceptColumn}
      onDragOver={acceptColumn}
      onDrop={({ dataTransfer }) => saveColumns(moved(columns, Number(dataTransfer.getData(DRAGGED_COLUMN)), at))}
    >
      <div className="heading">
        <button
          type="button"
          className="sort"
          draggable={at > 0}
          onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_COLUMN, String(at))}
          onClick={() => onSort(name)}
        >
          <span className="clip">{columnName(name)}</span>
          {direction && <Arrow />}
        </button>
        <Menu
          trigger={
            <button type="button" className="options" aria-label={t('columnMenu', { what: columnName(name) })}>
              <ChevronDown />
            </button>
          }
        >
          <MenuItem icon={ListFilter} label={t('filterColumn')} onSelect={() => onFilter(name)} />
          <MenuSeparator />
          <MenuItem
            icon={ArrowLeft}
            label={t('moveLeft')}
            disabled={at <= 1}
            onSelect={() => saveColumns(moved(columns, at, at - 1))}
          />
          <MenuItem
            icon={ArrowRight}
            label={t('moveRight')}
            disabled={at === 0 || at === columns.length - 1}
            onSelect={() => saveColumns(moved(columns, at, at + 1))}
          />
          <MenuItem
            icon={ChevronsLeftRight}
            label={t('widen')}
            onSelect={() => saveColumns(resized(width * WIDTH_STEP))}
          />
          <MenuItem
            icon={ChevronsRightLeft}
            label={t('narrow')}
            onSelect={() => saveColumns(resized(width / WIDTH_STEP))}
          />
          <MenuItem
            icon={EyeOff}
            label={t('hide')}
            disabled={at === 0}
            onSelect={() => saveColumns(columns.toSpliced(at, 1))}
          />
        </Menu>
      </div>
      <span className="edge" aria-hidden onPointerDown={startResizing} />
    </th>
  );
}
