import { type SettingsChange } from '../../../shared/settings.ts';
import type { CrawlSummary } from '../../../shared/commands.ts';
import { api, desktop } from '../../api/client.ts';
import { showDialog } from '../../state/dialogs.ts';
import { loadLibrary, setStatus, useLibrary } from '../../state/library.ts';
import { showCrawl, useNavigation } from '../../state/navigation.ts';
import { attempt, showToast } from '../../state/toasts.ts';
import { TextDialog } from '../../ui/TextDialog.tsx';
import { t } from './text.ts';

/** Turns to a crawl that a command has just made or opened. */
export async function enter(coming: Promise<CrawlSummary>): Promise<void> {
  const { id } = await coming;
  await loadLibrary();
  showCrawl(id);
}

export function startDemo(): Promise<void> {
  return enter(api.startDemo({}));
}

export function openFolder(): void {
  const open = (folder: string): Promise<void> => enter(api.openCrawl({ folder }));
  const choose = desktop?.chooseFolder;
  if (choose) attempt(async () => await choose().then((folder) => (folder === null ? undefined : open(folder))));
  else showDialog(<TextDialog title={t('open')} label={t('crawlFolder')} action={t('open')} onSubmit={open} />);
}

/** The crawl and its other workers go on. */
export function disconnect(crawl: string): void {
  if (useNavigation.getState().crawl === crawl) useNavigation.setState({ crawl: null, screen: 'library' });
  attempt(() => api.forgetCrawl({ crawl }).then(loadLibrary));
}

export function control(command: 'pause' | 'resume' | 'stop' | 'recrawl', crawl: string): void {
  attempt(async () => {
    const before = useLibrary.getState().statuses[crawl];
    const status = await api[command]({ crawl });
    // An event that came meanwhile may be newer than the answer: a short crawl can already have ended.
    if (useLibrary.getState().statuses[crawl] === before) setStatus(crawl, status);
  });
}

/** Queues failures again. A crawl that had finished goes on; one that the operator halted stays so. */
export function retry(crawl: string, rule?: string): void {
  attempt(async () => {
    const { urls } = await api.retry({ crawl, rule });
    if (urls > 0) showToast({ text: t('retried', { count: urls }) });
    if (useLibrary.getState().statuses[crawl]?.phase === 'finished') control('resume', crawl);
  });
}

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
