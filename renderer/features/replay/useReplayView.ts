import { useEffect, useState, type RefObject } from 'react';
import { fromReply } from '../../../shared/problem.ts';
import { replayShortcut, type ReplayControl, type ReplayState } from '../../../shared/replay.ts';
import { desktop } from '../../api/client.ts';
import { reportError } from '../../state/toasts.ts';

export function control(request: ReplayControl): void {
  desktop?.controlReplay(request).then(fromReply).catch(reportError);
}

interface Elements {
  /** The native view is laid over it. */
  place: RefObject<HTMLElement | null>;
  address: RefObject<HTMLInputElement | null>;
}

/** Shows the saved site for as long as the component is mounted. */
export function useReplayView(crawl: string, url: string, { place, address }: Elements): ReplayState {
  const [state, setState] = useState<ReplayState>({
    ...{ url, title: '', canGoBack: false, canGoForward: false },
    ...{ savedAt: null, missing: [], download: null, hasCrashed: false },
  });
  useEffect(() => {
    const unsubscribe = desktop?.onReplay((message) => {
      if ('key' in message) address.current?.select();
      else setState((before) => ({ ...message.state, url: message.state.url || before.url }));
    });
    control({ action: 'open', crawl, url });
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      const { x, y, width, height } = entry.target.getBoundingClientRect();
      control({ action: 'place', bounds: { x, y, width, height } });
    });
    if (place.current) observer.observe(place.current);
    return () => {
      observer.disconnect();
      unsubscribe?.();
      control({ action: 'close' });
    };
  }, [crawl, url, place, address]);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const { key, code, altKey: alt, ctrlKey, metaKey } = event;
      const action = replayShortcut(
        { key, code, alt, command: ctrlKey || metaKey },
        navigator.userAgent.includes('Mac'),
      );
      if (!action) return;
      // The window would take the same keys for its own history.
      event.stopPropagation();
      event.preventDefault();
      if (action === 'address') address.current?.select();
      else control({ action });
    };
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [address]);
  return state;
}
