import type { ReactNode } from 'react';
import { useLibrary } from '../state/library.ts';
import { useReindexing } from '../state/live.ts';
import { Notice } from '../ui/notices.tsx';
import { t } from './text.ts';

/** Why a crawl of an earlier release takes a while to open. */
export function ReindexNotice(): ReactNode {
  const crawls = useLibrary((library) => library.crawls);
  return Object.values(useReindexing()).map(({ crawl, done, total }) => {
    const name = crawls.find(({ id }) => id === crawl)?.name;
    return (
      <Notice key={crawl} tone="info" text={name ? t('reindexingNamed', { name }) : t('reindexing')}>
        <span className="reindex-progress" aria-live="off">
          {t('reindexed', { done, total })}
          <progress value={done} max={total} aria-label={t('reindexing')} />
        </span>
      </Notice>
    );
  });
}
