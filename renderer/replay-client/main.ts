// The first script of every page that the replay server sends. It leads addresses that are built at run time back to
// the server. The window needs none of this, since it answers the original addresses.
import { PREFIX } from '../../shared/replay-paths.ts';
import { MAX_KEPT_STORAGE_CHARS } from '../../shared/replay-storage.ts';
import { isHomePage, mapped, pageOrigin } from './addresses.ts';
import { mapElements } from './elements.ts';
import { guardNavigation } from './navigation.ts';
import { mapArgument } from './patch.ts';

/** An import map's key matches the start of an address, so one entry for each scheme covers every host. */
function mapImports(own: Element): void {
  const imports = {
    'https://': `${PREFIX}https/`,
    'http://': `${PREFIX}http/`,
    [`${location.origin}/`]: '/',
    // A module that is loaded under two addresses runs twice.
    ...(isHomePage() && { [`${pageOrigin()}/`]: '/' }),
  };
  const map = Object.assign(document.createElement('script'), { type: 'importmap', text: JSON.stringify({ imports }) });
  own.after(map);
  map.remove();
}

function forgetCaches(): void {
  for (const [name, value] of Object.entries<string>(localStorage))
    if (value.length > MAX_KEPT_STORAGE_CHARS) localStorage.removeItem(name);
}

guardNavigation();
mapElements();
for (const name of ['fetch', 'Request', 'EventSource', 'Worker', 'SharedWorker', 'Audio'] as const)
  mapArgument(window, name, 0, mapped);
mapArgument(XMLHttpRequest.prototype, 'open', 1, mapped);
for (const name of ['pushState', 'replaceState'] as const) mapArgument(History.prototype, name, 2, mapped);
Navigator.prototype.sendBeacon = () => true;
for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);

const own = document.currentScript;
// A browser that takes only one import map must be left the page's own.
if (own && !own.hasAttribute('data-has-import-map')) mapImports(own);
// A framework that takes over the server's markup expects no element of ours in it.
own?.remove();
// Last, since a browser that refuses all storage throws.
if (window === top) forgetCaches();
