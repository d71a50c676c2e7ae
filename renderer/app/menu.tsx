import type { MenuAction } from '../../shared/bridge.ts';
import { control, openFolder, startDemo } from '../library/actions.tsx';
import { NewCrawlDialog } from '../library/NewCrawlDialog.tsx';
import { selectSearchField } from '../search/keyboard.ts';
import { PreferencesDialog } from '../settings/Preferences.tsx';
import { showDialog, useDialog } from '../state/dialogs.ts';
import { useLibrary } from '../state/library.ts';
import { closeInspector, inspect, showCrawl, showScreen, useNavigation } from '../state/navigation.ts';
import { attempt } from '../state/toasts.ts';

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

/** The one shortcut that needs no native menu, and so works in a browser too. */
export function onShortcut(event: KeyboardEvent): void {
  if (event.key !== '/' || (event.target as Element).closest('input, textarea, select')) return;
  event.preventDefault();
  obeyMenu({ type: 'find' });
}
