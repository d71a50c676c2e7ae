import { mapped } from './addresses.ts';

/** The part of the Navigation API that is used here. */
interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  navigationType: string;
}

/** No content policy covers where a page sends its own window. This keeps it within the saved site. */
export function guardNavigation(): void {
  const server = `${location.origin}/`;
  const { navigation } = window as { navigation?: EventTarget };
  const stayInside = (event: Event, url: string, replace: boolean): void => {
    const inside = mapped(url);
    if (inside === url && url.startsWith(server)) return;
    event.preventDefault();
    if (!inside.startsWith(server)) return;
    // A navigation that starts within this event would be cancelled with it.
    setTimeout(() => (replace ? location.replace(inside) : location.assign(inside)));
  };
  navigation?.addEventListener('navigate', (event) => {
    const { destination, navigationType } = event as NavigateEvent;
    if (!destination.sameDocument && navigationType !== 'traverse')
      stayInside(event, destination.url, navigationType === 'replace');
  });
  // The page may open no window, so a link that asks for one is followed in this one.
  const retarget = ({ target }: Event): void => {
    const link = target instanceof Element ? target.closest('a[href], area[href], form') : null;
    if (link?.getAttribute('target') === '_blank') link.setAttribute('target', '_top');
  };
  addEventListener('click', retarget, true);
  addEventListener('submit', retarget, true);
  window.open = (url) => {
    if (url && navigator.userActivation.isActive) location.assign(mapped(url));
    return null;
  };
}
