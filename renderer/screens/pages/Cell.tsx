import type { ReactNode } from 'react';
import { columnKinds, type PageColumn } from '../../../shared/pages.ts';
import { changeName } from '../../text/common.ts';
import { formatBytes, formatCount, formatDateTime, formatMs, languageName } from '../../text/format.ts';
import { sanitize } from '../../text/sanitize.ts';
import { Clipped } from '../../ui/Table.tsx';
import { UrlLink } from '../../ui/UrlLink.tsx';
import { StateLabel } from '../../ui/states.tsx';
import { t } from './text.ts';
import type { Row } from './useRows.ts';

export const isNumeric = (column: PageColumn): boolean => ['number', 'size'].includes(columnKinds[column]);

export function Cell({ row, column }: { row: Row; column: PageColumn }): ReactNode {
  const value = row[column];
  const kind = columnKinds[column];
  if (value === null || value === undefined) return null;
  if (typeof value === 'number') {
    if (kind === 'status') return <span className={value >= 400 ? 'error' : undefined}>{value}</span>;
    if (kind === 'time') return formatDateTime(value);
    return kind === 'size' ? formatBytes(value) : column === 'responseMs' ? formatMs(value) : formatCount(value);
  }
  if (value === '') return <span className="muted">{t('missing')}</span>;
  if (kind === 'address') return <UrlLink url={value} />;
  if (column === 'state' && row.state) return <StateLabel state={row.state} />;
  if (column === 'change' && row.change) return changeName(row.change);
  if (column === 'language') return <span title={languageName(value)}>{sanitize(value)}</span>;
  if (column === 'title' && row.titleTag !== value)
    return (
      <bdi className="stand-in" title={`${sanitize(value)}\n${t('standsIn')}`}>
        {sanitize(value)}
      </bdi>
    );
  return <Clipped text={sanitize(value)} />;
}
