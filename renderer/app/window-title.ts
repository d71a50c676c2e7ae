import { useEffect } from 'react';
import { displayPhase, useLibrary } from '../state/library.ts';
import { useNavigation } from '../state/navigation.ts';
import { phaseName } from '../text/common.ts';
import { sanitize } from '../text/sanitize.ts';

/** Puts the crawl's name and phase in the title, where the task bar or the browser's tab shows them. */
export function useWindowTitle(): void {
  const crawl = useNavigation((navigation) => navigation.crawl) ?? '';
  const name = useLibrary(({ crawls }) => crawls.find(({ id }) => id === crawl)?.name);
  const phase = useLibrary(({ statuses }) => statuses[crawl] && displayPhase(statuses[crawl]));
  const title = name && phase ? `${sanitize(name)} · ${phaseName(phase)} · Crawldeck` : 'Crawldeck';
  useEffect(() => {
    document.title = title;
  }, [title]);
}
