import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { TabStop } from './Button.tsx';
import { keepOrder, useAttention, useFrozen } from './freeze.ts';
import './table.css';

const ROW_HEIGHT = 28;

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Columns without one share what is left. */
  width?: number | `${number}%`;
  kind?: 'number' | 'actions';
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row) => string;
  classOf?: (row: Row) => string | undefined;
  /** For a click anywhere on a row. A button in it must do the same for the keyboard. */
  onChoose?: (row: Row) => void;
  /** For a live list: rows keep their places while the pointer or the keyboard is on them. */
  steady?: boolean;
  empty: ReactNode;
}

export function Table<Row>(props: Props<Row>): ReactNode {
  return props.rows.length === 0 ? props.empty : <FilledTable {...props} />;
}

/** Draws only the rows in view. Tab stops at one row; the arrow and page keys move among them. */
function FilledTable<Row>({
  label,
  columns,
  rows: latest,
  keyOf,
  classOf,
  onChoose,
  steady = false,
}: Props<Row>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState(0);
  const [attended, attention] = useAttention();
  const stood = useFrozen(latest, steady && attended);
  const rows = stood === latest ? latest : keepOrder(stood, latest, keyOf);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
  });
  const items = virtualizer.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const shown = rows.slice(first, first + items.length);
  const tabStop = active >= first && active < first + shown.length ? active : first;

  // A leap lands on a row that is not drawn until the table has scrolled to it.
  const landing = useRef<number | null>(null);
  const land = (): void => {
    if (landing.current === null) return;
    const row = scroller.current?.querySelector<HTMLElement>(`[aria-rowindex="${landing.current + 2}"]`);
    if (!row) return;
    landing.current = null;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: 'nearest' });
  };
  useEffect(land);
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor((scroller.current?.clientHeight ?? 0) / ROW_HEIGHT) - 1;
    const leap = { Home: 0, End: rows.length, PageUp: tabStop - page, PageDown: tabStop + page }[event.key];
    if (leap === undefined) return moveFocus(event);
    event.preventDefault();
    landing.current = Math.max(0, Math.min(leap, rows.length - 1));
    virtualizer.scrollToIndex(landing.current);
    land();
  };

  return (
    <div ref={scroller} className="table" role="group" aria-label={label} {...attention}>
      <table aria-label={label} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map(({ title, width, kind }) => (
              <th key={title} className={kind} style={{ width }}>
                <span className={kind === 'actions' ? 'unseen' : undefined}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={onKeyDown}>
          <tr aria-hidden style={{ height: first * ROW_HEIGHT }} />
          {shown.map((row, offset) => (
            <tr
              key={keyOf(row)}
              className={classOf?.(row)}
              aria-rowindex={first + offset + 2}
              tabIndex={first + offset === tabStop ? 0 : -1}
              onFocus={() => setActive(first + offset)}
              onClick={onChoose && (() => onChoose(row))}
            >
              <TabStop value={first + offset === tabStop}>
                {columns.map(({ title, cell, kind }) => (
                  <td key={title} className={kind}>
                    {cell(row)}
                  </td>
                ))}
              </TabStop>
            </tr>
          ))}
          <tr aria-hidden style={{ height: (rows.length - first - shown.length) * ROW_HEIGHT }} />
        </tbody>
      </table>
    </div>
  );
}

function moveFocus(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  const row = (event.target as Element).closest('tr');
  const neighbour = event.key === 'ArrowDown' ? row?.nextElementSibling : row?.previousElementSibling;
  if (!row || !(neighbour instanceof HTMLElement) || neighbour.ariaHidden) return;
  const place = [...row.querySelectorAll<Element>('button')].indexOf(event.target as Element);
  const target = neighbour.querySelectorAll('button')[place] ?? neighbour;
  event.preventDefault();
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: 'nearest' });
}

/** A cell's text, whole in a tooltip where the column cuts it short. */
export function Clipped({ text, muted }: { text: string; muted?: boolean }): ReactElement {
  return (
    <bdi className={muted ? 'muted' : undefined} title={text}>
      {text}
    </bdi>
  );
}
