import { app } from 'electron';
import { APP_URL } from './app-protocol.ts';
import { disableChromiumNetwork, restrictSession } from './chromium/restrictions.ts';

const LOCAL_ADDRESSES = [APP_URL, 'data:', 'devtools:'];

/** The window shows hostile text, so it may go nowhere and open nothing. Must be called before the app is ready. */
export function lockDownApp(): void {
  disableChromiumNetwork({ exceptSignIn: true });
  app.on('session-created', (session) => {
    restrictSession(session, ['clipboard-sanitized-write']);
    session.webRequest.onBeforeRequest(({ url }, answer) =>
      answer({ cancel: !LOCAL_ADDRESSES.some((start) => url.startsWith(start)) }),
    );
  });
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      const allowed = event.isMainFrame ? APP_URL : 'about:srcdoc';
      // The fragment names the open screen.
      if (event.url.split('#')[0] !== allowed) event.preventDefault();
    });
  });
}
