import { screenNames, type MenuAction, type MenuItemId } from '../../shared/bridge.ts';
import { desktop } from '../api/client.ts';
import { control, openFolder, startDemo } from '../features/crawls/actions.tsx';
import { NewCrawlDialog } from '../features/crawls/NewCrawlDialog.tsx';
import { selectSearchField } from '../screens/search/keyboard.ts';
import { PreferencesDialog } from '../features/settings/Preferences.tsx';
import { showDialog, useDialog } from '../state/dialogs.ts';
import { useLibrary } from '../state/library.ts';
import { closeInspector, inspect, showCrawl, showScreen, useNavigation } from '../state/navigation.ts';
import { attempt, reportError } from '../state/toasts.ts';

function find(): void {
  closeInspector();
  if (useNavigation.getState().screen === 'library') showScreen('search');
  // After the inspector has handed the focus back, and the field has been drawn.
  setTimeout(selectSearchField, 30);
}

function obeyOnCrawl(type: MenuAction['type'], crawl: string): void {
  const running = useLibrary.getState().statuses[crawl]?.phase === 'running';
  if (type === 'pause-or-resume') control(running ? 'pause' : 'resume', crawl);
  else if (type === 'stop' || type === 'recrawl') control(type, crawl);
  else if (type === 'inspect') inspect(crawl);
  else if (type === 'find') find();
}

export function obeyMenu(action: MenuAction): void {
  // An open dialog may hold something half typed.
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
    case 'start-demo':
      return attempt(startDemo);
    default:
      if (crawl) obeyOnCrawl(action.type, crawl);
  }
}

const ON_A_CRAWL: MenuItemId[] = [...screenNames, 'pause-or-resume', 'stop', 'recrawl', 'find', 'inspect'];

function idleItems(): MenuItemId[] {
  if (useDialog.getState().dialog)
    return [...ON_A_CRAWL, 'library', 'new-crawl', 'open-folder', 'start-demo', 'preferences'];
  const { crawl } = useNavigation.getState();
  if (!crawl) return ON_A_CRAWL;
  const phase = useLibrary.getState().statuses[crawl]?.phase;
  return phase === 'running' ? ['recrawl'] : phase === 'paused' ? [] : ['stop'];
}

export function keepMenuGreyed(): void {
  let told: string | undefined;
  const tell = (): void => {
    const items = idleItems();
    if (told !== items.join()) desktop?.greyMenuItems(items).catch(reportError);
    told = items.join();
  };
  for (const store of [useDialog, useNavigation, useLibrary]) store.subscribe(tell);
  tell();
}

/** The one shortcut that needs no native menu, and so works in a browser too. */
export function onShortcut(event: KeyboardEvent): void {
  if (event.key !== '/' || (event.target as Element).closest('input, textarea, select')) return;
  event.preventDefault();
  obeyMenu({ type: 'find' });
}
