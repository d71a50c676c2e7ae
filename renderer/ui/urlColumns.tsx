import type { ReactElement } from 'react';
import type { FeedRow } from '../../shared/events.ts';
import { common } from '../text/common.ts';
import { NONE } from '../text/format.ts';
import { reasonText } from '../text/sentences.ts';
import type { Column } from './Table.tsx';
import { UrlLink } from './UrlLink.tsx';
import { StateLabel } from './states.tsx';

function outcome(row: FeedRow): ReactElement {
  const reason = reasonText(row);
  return (
    <span title={reason}>
      <StateLabel state={row.state} /> <span className="muted reason">{reason}</span>
    </span>
  );
}

/** The columns with which any list of URLs begins. */
export function urlColumns(): Column<FeedRow>[] {
  return [
    { title: common('status'), width: 52, cell: ({ status }) => <span className="muted">{status ?? NONE}</span> },
    { title: common('url'), cell: ({ url }) => <UrlLink url={url} /> },
    { title: common('state'), width: '36%', cell: outcome },
  ];
}
