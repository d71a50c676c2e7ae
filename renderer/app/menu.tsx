import { screenNames, type MenuAction, type MenuItemId } from '../../shared/bridge.ts';
import { desktop } from '../api/client.ts';
import { NewCrawlDialog } from '../features/crawls/NewCrawlDialog.tsx';
import { controlCrawl, openFolder, startDemo } from '../features/crawls/actions.tsx';
import { chooseArchives } from '../features/import/actions.tsx';
import { PreferencesDialog } from '../features/settings/Preferences.tsx';
import { selectSearchField } from '../screens/search/keyboard.ts';
import { showDialog, useDialog } from '../state/dialogs.ts';
import { useLibrary } from '../state/library.ts';
import { closeInspector, inspect, showCrawl, showScreen, useNavigation } from '../state/navigation.ts';
import { reportError, runAction, showToast } from '../state/toasts.ts';
import { sanitize } from '../text/sanitize.ts';

function startSearch(): void {
  closeInspector();
  if (useNavigation.getState().screen === 'library') showScreen('search');
  // Wait until the closing inspector has restored the focus, and the field has been rendered.
  setTimeout(selectSearchField, 30);
}

function handleCrawlAction(type: MenuAction['type'], crawl: string): void {
  const running = useLibrary.getState().statuses[crawl]?.phase === 'running';
  if (type === 'pause-or-resume') controlCrawl(running ? 'pause' : 'resume', crawl);
  else if (type === 'stop' || type === 'recrawl' || type === 'quick-recrawl') controlCrawl(type, crawl);
  else if (type === 'inspect') inspect(crawl);
  else if (type === 'find') startSearch();
}

export function handleMenuAction(action: MenuAction): void {
  if (action.type === 'notice') {
    const text = action.text
      .split('\n')
      .map((line) => sanitize(line))
      .join('\n');
    return showToast({ text, show: () => handleMenuAction({ ...action, type: 'screen' }) });
  }
  // Leaving an open dialog would lose what was typed in it.
  if (useDialog.getState().dialog) return;
  const { crawl } = useNavigation.getState();
  switch (action.type) {
    case 'screen':
      return action.crawl ? showCrawl(action.crawl, action.screen) : showScreen(action.screen);
    case 'library':
      return showScreen('library');
    case 'new-crawl':
      return showDialog(<NewCrawlDialog />);
    case 'preferences':
      return showDialog(<PreferencesDialog />);
    case 'open-folder':
      return openFolder();
    case 'import-archives':
      return chooseArchives();
    case 'start-demo':
      return runAction(startDemo);
    default:
      if (crawl) handleCrawlAction(action.type, crawl);
  }
}

const CRAWL_ITEMS: MenuItemId[] = [
  ...screenNames,
  'pause-or-resume',
  'stop',
  'recrawl',
  'quick-recrawl',
  'find',
  'inspect',
];

function disabledItems(): MenuItemId[] {
  if (useDialog.getState().dialog)
    return [...CRAWL_ITEMS, 'library', 'new-crawl', 'open-folder', 'import-archives', 'start-demo', 'preferences'];
  const { crawl } = useNavigation.getState();
  if (!crawl) return CRAWL_ITEMS;
  const phase = useLibrary.getState().statuses[crawl]?.phase;
  return phase === 'running' ? ['recrawl', 'quick-recrawl'] : phase === 'paused' ? [] : ['stop'];
}

/** Greys out the native menu items that would do nothing, such as Stop for a finished crawl. */
export function syncDisabledMenuItems(): void {
  let lastSent: string | undefined;
  const sync = (): void => {
    const items = disabledItems();
    if (lastSent !== items.join()) desktop?.greyMenuItems(items).catch(reportError);
    lastSent = items.join();
  };
  for (const store of [useDialog, useNavigation, useLibrary]) store.subscribe(sync);
  sync();
}

/** The one shortcut that needs no native menu, and so works in a browser too. */
export function onShortcut(event: KeyboardEvent): void {
  if (event.key !== '/' || (event.target as Element).closest('input, textarea, select')) return;
  event.preventDefault();
  handleMenuAction({ type: 'find' });
}
