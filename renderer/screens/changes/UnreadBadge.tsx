import type { ReactNode } from 'react';
import { useCrawlId } from '../../state/library.ts';
import { useCommand } from '../../state/useCommand.ts';
import { formatCount } from '../../text/format.ts';
import { t } from './text.ts';

export function UnreadBadge(): ReactNode {
  const visits = useCommand('listVisits', { crawl: useCrawlId() }).data ?? [];
  const count = visits.reduce((sum, { unread }) => sum + unread, 0);
  return (
    count > 0 && (
      <span className="tag change-changed" title={t('unreadCount', { count })}>
        {formatCount(count)}
      </span>
    )
  );
}
