import type { SettingsChange } from '../../shared/settings.ts';
import { api } from '../api.ts';
import { loadLibrary } from '../state/library.ts';
import { attempt } from '../state/toasts.ts';

/** For settings that change how a page is read, and so must reach the pages that were fetched before. */
export function crawlAgainWith(crawl: string, settings: SettingsChange): void {
  attempt(async () => {
    // First, so that a setting which is refused leaves the crawl running.
    const { phase } = await api.changeSetup({ crawl, settings }).then(() => api.status({ crawl }));
    if (phase === 'running' || phase === 'paused') await api.stop({ crawl });
    await api.recrawl({ crawl });
    await loadLibrary();
  });
}
