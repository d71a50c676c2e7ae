import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useCrawlId, useLibrary } from '../state/library.ts';
import { showCrawl } from '../state/navigation.ts';
import { sanitize } from '../text/sanitize.ts';
import { t } from './text.ts';

const MAX_SHOWN_CRAWLS = 4;

/** Links to the running crawls other than the open one. */
export function OtherCrawls(): ReactNode {
  const open = useCrawlId();
  const running = useLibrary(
    useShallow(({ crawls, statuses }) => crawls.filter(({ id }) => id !== open && statuses[id]?.phase === 'running')),
  );
  if (running.length === 0) return null;
  return (
    <>
      <p className="sidebar-crawl">{t('alsoRunning')}</p>
      {running.slice(0, MAX_SHOWN_CRAWLS).map(({ id, name }) => (
        <button key={id} type="button" title={sanitize(name)} onClick={() => showCrawl(id)}>
          <i className="running-dot" />
          <span className="clip">{sanitize(name)}</span>
        </button>
      ))}
    </>
  );
}
