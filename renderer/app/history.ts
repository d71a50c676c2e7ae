// Keeps the page's address and its history in step with the screen, so that Reload, Back and Forward work.
import { desktop } from '../api/client.ts';
import { useDialog } from '../state/dialogs.ts';
import { useLibrary } from '../state/library.ts';
import { useNavigation, type Place } from '../state/navigation.ts';
import { readPlace, writePlace } from '../state/place.ts';

/** The screen that the history's current entry is for. Typing a query changes that entry, and adds none. */
let recordedScreen: string | undefined;

const screenOf = ({ crawl, screen, params }: Place): string => JSON.stringify([crawl, screen, params]);

function record(): void {
  const place = useNavigation.getState();
  const fragment = writePlace(place);
  const isNewScreen = screenOf(place) !== recordedScreen;
  recordedScreen = screenOf(place);
  if (fragment === location.hash) return;
  try {
    history[isNewScreen ? 'pushState' : 'replaceState'](null, '', fragment);
  } catch {
    // Safari refuses more than 100 changes in 10 seconds. The next one makes up for it.
  }
}

function restore(): void {
  const usable = useLibrary.getState().crawls.filter(({ status }) => status);
  const ids = usable.map(({ id }) => id);
  const place = readPlace(location.hash, ids);
  if (place) useNavigation.setState(place);
  recordedScreen = screenOf(useNavigation.getState());
  record();
}

function onPopState(): void {
  if (!useDialog.getState().dialog) return restore();
  // Leaving an open dialog would lose what was typed in it, so the step is taken back.
  recordedScreen = undefined;
  record();
}

/** A browser does this by itself. In a field, Alt and an arrow move by a word on macOS. */
function onKeyDown({ altKey, key, target }: KeyboardEvent): void {
  const movesByWord = navigator.userAgent.includes('Mac') && (target as Element).closest('input, textarea');
  if (altKey && !movesByWord && (key === 'ArrowLeft' || key === 'ArrowRight')) history.go(key === 'ArrowLeft' ? -1 : 1);
}

/** Opens the place that the address names, if it names one. Call it once the crawls have loaded. */
export function followHistory(): void {
  if (recordedScreen !== undefined) return;
  restore();
  // The first letter typed sets the query and opens Search. Both belong to one entry.
  useNavigation.subscribe(() => queueMicrotask(record));
  window.addEventListener('popstate', onPopState);
  if (desktop) window.addEventListener('keydown', onKeyDown);
}
