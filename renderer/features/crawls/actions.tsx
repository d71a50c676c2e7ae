import type { CrawlSummary } from '../../../shared/commands.ts';
import type { SettingsChange } from '../../../shared/settings.ts';
import { api, desktop } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { loadLibrary, setStatus, useLibrary } from '../../state/library.ts';
import { showCrawl, useNavigation } from '../../state/navigation.ts';
import { runAction } from '../../state/toasts.ts';
import { TextDialog } from '../../ui/TextDialog.tsx';
import { announce } from '../rules/actions.ts';
import { t } from './text.ts';

/** Waits for a command that creates or opens a crawl, and then shows that crawl. */
export async function showCrawlWhenReady(pending: Promise<CrawlSummary>): Promise<void> {
  const { id } = await pending;
  await loadLibrary();
  showCrawl(id);
}

export function startDemo(): Promise<void> {
  return showCrawlWhenReady(api.startDemo({}));
}

export function openFolder(): void {
  const open = (folder: string): Promise<void> => showCrawlWhenReady(api.openCrawl({ folder }));
  const choose = desktop?.chooseFolder;
  if (choose) runAction(() => choose().then((folder) => (folder === null ? undefined : open(folder))));
  else showDialog(<TextDialog title={t('open')} label={t('crawlFolder')} action={t('open')} onSubmit={open} />);
}

/** Takes a PostgreSQL crawl off the list. The crawl and its other workers keep running. */
export function disconnect(crawl: string): void {
  if (useNavigation.getState().crawl === crawl) useNavigation.setState({ crawl: null, screen: 'library' });
  runAction(() => api.forgetCrawl({ crawl }).then(loadLibrary));
}

export function controlCrawl(command: 'pause' | 'resume' | 'stop' | 'recrawl' | 'quick-recrawl', crawl: string): void {
  runAction(async () => {
    const before = useLibrary.getState().statuses[crawl];
    const status = await (command === 'quick-recrawl' ? api.recrawl({ crawl, quick: true }) : api[command]({ crawl }));
    // Keep a status that an event brought meanwhile: a short crawl can end before the reply arrives.
    if (useLibrary.getState().statuses[crawl] === before) setStatus(crawl, status);
  });
}

/** Queues failed URLs again. A finished crawl is resumed; a paused or stopped one is not. */
export function retryFailed(crawl: string, rule?: string): void {
  runAction(async () => {
    const { urls, action } = await api.retry({ crawl, rule });
    if (urls > 0) announce(crawl, action, t('retried', { count: urls }));
    if (useLibrary.getState().statuses[crawl]?.phase === 'finished') controlCrawl('resume', crawl);
  });
}

/** Changes settings that must also apply to pages already fetched, such as `render`, and recrawls. */
export function recrawlWith(crawl: string, settings: SettingsChange): void {
  runAction(async () => {
    // Change the settings before stopping, so that the crawl keeps running if one is refused.
    await api.changeSetup({ crawl, settings });
    const { phase } = await api.status({ crawl });
    if (phase === 'running' || phase === 'paused') await api.stop({ crawl });
    await api.recrawl({ crawl });
    await loadLibrary();
  });
}
