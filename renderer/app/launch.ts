import { create } from 'zustand';
import { toReply, type Reply } from '../../shared/problem.ts';
import { api, desktop } from '../api/client.ts';
import { startDemo } from '../features/crawls/actions.tsx';
import { loadLibrary, useLibrary } from '../state/library.ts';
import { subscribeToService } from '../state/live.ts';
import { showCrawl, useNavigation } from '../state/navigation.ts';
import { applyPreferences, changePreferences } from '../state/preferences.ts';
import { reportError } from '../state/toasts.ts';
import { followHistory } from './history.ts';
import { handleMenuAction, onShortcut, syncDisabledMenuItems } from './menu.tsx';

/** Null until the preferences and the list of crawls have loaded, or failed to. */
export const useLaunch = create<Reply | null>(() => null);

async function showFirstScreen(): Promise<void> {
  const preferences = await api.getPreferences({});
  applyPreferences(preferences);
  // This waits for any index that is being rebuilt, whose progress must show in the chosen language.
  await loadLibrary();
  const usable = useLibrary.getState().crawls.filter(({ status }) => status);
  const first = usable.find(({ id }) => id === preferences.lastCrawl) ?? usable[0];
  if (first) showCrawl(first.id);
  followHistory();
  if (preferences.welcomed) return;
  await changePreferences({ welcomed: true });
  if (first) return;
  useNavigation.setState({ showWelcome: true });
  await startDemo().catch(reportError);
}

export async function openFirstScreen(): Promise<void> {
  useLaunch.setState(await toReply(showFirstScreen), true);
}

export async function launch(): Promise<void> {
  applyPreferences({});
  subscribeToService();
  desktop?.onMenu(handleMenuAction);
  syncDisabledMenuItems();
  window.addEventListener('keydown', onShortcut);
  // A browser would navigate to a file that is dropped outside a list field. Where the element under the pointer
  // has just changed, as on a live screen, `dragenter` decides whether the drop is delivered.
  for (const type of ['dragenter', 'dragover', 'drop'] as const) {
    window.addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  }
  useNavigation.subscribe(({ crawl }, before) => {
    if (crawl !== before.crawl) changePreferences({ lastCrawl: crawl }).catch(reportError);
  });
  await openFirstScreen();
}
