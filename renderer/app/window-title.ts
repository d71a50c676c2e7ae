import { useEffect } from 'react';
import { standingOf, useLibrary } from '../state/library.ts';
import { useNavigation } from '../state/navigation.ts';
import { phaseName } from '../text/common.ts';
import { visible } from '../text/sanitize.ts';

/** The task bar or the browser's tab then tells how a long crawl stands. */
export function useWindowTitle(): void {
  const crawl = useNavigation((navigation) => navigation.crawl) ?? '';
  const name = useLibrary(({ crawls }) => crawls.find(({ id }) => id === crawl)?.name);
  const phase = useLibrary(({ statuses }) => statuses[crawl] && standingOf(statuses[crawl]));
  const title = name && phase ? `${visible(name)} · ${phaseName(phase)} · Crawldeck` : 'Crawldeck';
  useEffect(() => {
    document.title = title;
  }, [title]);
}
