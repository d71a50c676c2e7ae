import type { ReactElement } from 'react';
import { api } from '../../api/client.ts';
import { loadLibrary } from '../../state/library.ts';
import { runAction } from '../../state/toasts.ts';
import { Button } from '../../ui/Button.tsx';
import { t } from './text.ts';

/** For a site whose robots.txt answers 401 or 403. RFC 9309 reads that as no file, so this turns on the strict reading. */
export function CrawlAnywayButton({ crawl }: { crawl: string }): ReactElement {
  async function crawlAnyway(): Promise<void> {
    await api.resume({ crawl, settings: { strictRobots: true } });
    await loadLibrary();
  }
  return <Button onClick={() => runAction(crawlAnyway)}>{t('crawlAnyway')}</Button>;
}
