import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useCrawlId, useLibrary } from '../state/library.ts';
import { showCrawl } from '../state/navigation.ts';
import { visible } from '../text/sanitize.ts';
import { t } from './text.ts';

const MOST_SHOWN = 4;

/** Crawls that run out of sight, each a click away. */
export function OtherCrawls(): ReactNode {
  const open = useCrawlId();
  const running = useLibrary(
    useShallow(({ crawls, statuses }) => crawls.filter(({ id }) => id !== open && statuses[id]?.phase === 'running')),
  );
  if (running.length === 0) return null;
  return (
    <>
      <p className="sidebar-crawl">{t('alsoRunning')}</p>
      {running.slice(0, MOST_SHOWN).map(({ id, name }) => (
        <button key={id} type="button" title={visible(name)} onClick={() => showCrawl(id)}>
          <i className="running-dot" />
          <span className="clip">{visible(name)}</span>
        </button>
      ))}
    </>
  );
}
