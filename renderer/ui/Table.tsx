import { ArrowDown, ArrowUp } from 'lucide-react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement, type ReactNode } from 'react';
import { TabStop } from './Button.tsx';
import { keepOrder, useFrozen, useHoverOrFocus } from './freeze.ts';
import './table.css';

const ROW_HEIGHT = 28;

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** Columns with no width share the remaining space. */
  width?: number | `${number}%`;
  kind?: 'number' | 'actions';
  /** Shown in place of the title. */
  heading?: ReactNode;
  /** Makes the title a button. `direction` is set on the column that the rows are sorted by. */
  sort?: { direction: 'ascending' | 'descending' | undefined; choose: () => void };
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row) => string;
  classOf?: (row: Row) => string | undefined;
  /** Called on a click anywhere in a row. The row also needs a button that does the same, for keyboard users. */
  onChoose?: (row: Row) => void;
  /** For a live list: rows keep their order while the pointer or the keyboard focus is in the table. */
  freezeInUse?: boolean;
  empty: ReactNode;
}

export function Table<Row>(props: Props<Row>): ReactNode {
  return props.rows.length === 0 ? props.empty : <FilledTable {...props} />;
}

/** Renders only the rows in view. Tab stops at one row; the arrow and page keys move among them. */
function FilledTable<Row>({
  label,
  columns,
  rows: latest,
  keyOf,
  classOf,
  onChoose,
  freezeInUse = false,
}: Props<Row>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [active, setActive] = useState(0);
  const [inUse, inUseHandlers] = useHoverOrFocus();
  const frozen = useFrozen(latest, freezeInUse && inUse);
  const rows = frozen === latest ? latest : keepOrder(frozen, latest, keyOf);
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

  // End or Page Down may go to a row that is not rendered yet. It is focused once the table has scrolled there.
  const jumpTarget = useRef<number | null>(null);
  const focusJumpTarget = (): void => {
    if (jumpTarget.current === null) return;
    const row = scroller.current?.querySelector<HTMLElement>(`[aria-rowindex="${jumpTarget.current + 2}"]`);
    if (!row) return;
    jumpTarget.current = null;
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: 'nearest' });
  };
  useEffect(focusJumpTarget);
  const onKeyDown = (event: KeyboardEvent): void => {
    const page = Math.floor((scroller.current?.clientHeight ?? 0) / ROW_HEIGHT) - 1;
    const jumpTo = { Home: 0, End: rows.length, PageUp: tabStop - page, PageDown: tabStop + page }[event.key];
    if (jumpTo === undefined) return moveFocus(event);
    event.preventDefault();
    jumpTarget.current = Math.max(0, Math.min(jumpTo, rows.length - 1));
    virtualizer.scrollToIndex(jumpTarget.current);
    focusJumpTarget();
  };

  return (
    <div ref={scroller} className="table" role="group" aria-label={label}>
      {/* aria-rowindex counts from 1 and includes the header, so row 0 has index 2. */}
      <table aria-label={label} aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column) => (
              <Heading key={column.title} {...column} />
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={onKeyDown} {...inUseHandlers}>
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

function Heading<Row>({ title, heading, width, kind, sort }: Column<Row>): ReactElement {
  const Arrow = sort?.direction === 'ascending' ? ArrowUp : ArrowDown;
  return (
    <th className={kind} style={{ width }} aria-sort={sort?.direction}>
      {sort ? (
        <button type="button" className="sort" onClick={sort.choose}>
          {title}
          {sort.direction && <Arrow />}
        </button>
      ) : (
        (heading ?? <span className={kind === 'actions' ? 'visually-hidden' : undefined}>{title}</span>)
      )}
    </th>
  );
}

function moveFocus(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  const row = (event.target as Element).closest('tr');
  const neighbour = event.key === 'ArrowDown' ? row?.nextElementSibling : row?.previousElementSibling;
  if (!row || !(neighbour instanceof HTMLElement) || neighbour.ariaHidden) return;
  const buttonIndex = [...row.querySelectorAll<Element>('button')].indexOf(event.target as Element);
  const target = neighbour.querySelectorAll('button')[buttonIndex] ?? neighbour;
  event.preventDefault();
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: 'nearest' });
}

/** A cell's text, with a tooltip for when the column is too narrow. */
export function Clipped({ text, muted }: { text: string; muted?: boolean }): ReactElement {
  return (
    <bdi className={muted ? 'muted' : undefined} title={text}>
      {text}
    </bdi>
  );
}
